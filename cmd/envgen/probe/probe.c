#include "probe/probe.h"

#include "base/each.h"
#include "firmware/firmware.h"
#include "probe/describe.h"
#include "probe/search.h"

static Description *add_description(GPtrArray *descriptions, const char *kind)
{
    Description *description = description_new();
    description_fact(description, "kind", json_string(kind));
    g_ptr_array_add(descriptions, description);
    return description;
}

static gboolean probe_rootfs(const GPtrArray *systems, const char *path, Evidence known,
                             GPtrArray *descriptions, GError **error)
{
    EACH (const System, system, systems) {
        Description *description = add_description(descriptions, "rootfs");
        g_autofree char *obstacle = system_obstacle(system);
        describe_rootfs(system, description);
        Evidence evidence = known;
        evidence.rootfs = system;
        if (known.cpu && !cpu_running(known.cpu, system->machine))
            evidence.cpu = NULL;
        if (!obstacle && !describe_board(&evidence, path, description, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean probe_sdks(const Tree *tree, const char *path, GPtrArray *descriptions,
                           GError **error)
{
    g_autoptr(GPtrArray) sdks = sdks_find(tree);
    if (!sdks->len)
        return fail_listing_sdks(
            sdks, error,
            "%s is no SDK or root filesystem: it has no environment-setup-* file, no "
            "bin/TRIPLET-gcc and no readable C library in lib; if it is a tar archive of an image, "
            "name that image",
            path);

    gboolean all_refused = TRUE;
    EACH (const Sdk, sdk, sdks) {
        Description *description = add_description(descriptions, "sdk");
        describe_sdk(sdk, path, description);
        if (!sdk->obstacle && !describe_board(&(Evidence){.sdk = sdk}, NULL, description, error))
            return FALSE;
        all_refused = all_refused && sdk->refused;
    }
    return !all_refused ||
           fail_listing_sdks(sdks, error, "%s has no toolchain that envgen can use:", path);
}

GPtrArray *probe_path(const char *path, Evidence known, GError **error)
{
    g_autoptr(Tree) tree = firmware_open(path, known.partition, error);
    if (!tree)
        return NULL;
    g_autoptr(GPtrArray) descriptions =
        g_ptr_array_new_with_free_func((GDestroyNotify)description_free);

    /* A root filesystem may hold compilers, and an OpenWrt toolchain has a C library at its top. */
    g_autoptr(Tree) rootfs = tree_enter_rootfs(tree);
    g_autoptr(GPtrArray) systems = systems_read(rootfs);
    if (systems->len && !sdk_is_at_top(rootfs)
            ? !probe_rootfs(systems, path, known, descriptions, error)
            : !probe_sdks(tree, path, descriptions, error))
        return NULL;
    EACH (const Description, description, descriptions) {
        if (!description_check(description, error))
            return NULL;
    }
    return g_steal_pointer(&descriptions);
}
