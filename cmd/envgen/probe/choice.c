#include "probe/choice.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"
#include "firmware/firmware.h"
#include "probe/describe.h"
#include "probe/search.h"
#include "spec/cpuinfo.h"

static gboolean choose_system(Choice *choice, const char *path, GError **error)
{
    g_autofree char *files = firmware_locate(path, choice->evidence.partition, error);
    choice->rootfs = files ? tree_open_rootfs(files, error) : NULL;
    if (!choice->rootfs)
        return FALSE;
    choice->systems = systems_read(choice->rootfs);
    g_autofree char *shown = text_printable(path);
    if (!choice->systems->len)
        return FAIL(error, ERROR_INPUT,
                    "%s is no root filesystem: it has no readable C library in lib or usr/lib, and "
                    "no static shell; if it is a tar archive of an image, name that image",
                    shown);

    Evidence *evidence = &choice->evidence;
    EACH (const System, system, choice->systems) {
        gboolean suits_better =
            evidence->rootfs && evidence->cpu &&
            !elf_same_machine(evidence->rootfs->machine, evidence->cpu->architecture->machine);
        if (system_is_usable(system) && (!evidence->rootfs || suits_better))
            evidence->rootfs = system;
    }
    g_autofree char *obstacle = system_obstacle(choice->systems->pdata[0]);
    return evidence->rootfs || FAIL(error, ERROR_INPUT, "%s cannot be used: %s", shown, obstacle);
}

static const System *agreeing_system(const Choice *choice, const Sdk *sdk)
{
    EACH (const System, system, choice->systems) {
        if (systems_agree(system, sdk->system))
            return system;
    }
    return NULL;
}

static gboolean keeps_usable(G_GNUC_UNUSED const Choice *choice, const Sdk *sdk)
{
    return !sdk->obstacle;
}

static gboolean keeps_agreeing(const Choice *choice, const Sdk *sdk)
{
    return !choice->systems || agreeing_system(choice, sdk);
}

static gboolean keeps_machine(const Choice *choice, const Sdk *sdk)
{
    return !choice->evidence.cpu ||
           elf_same_machine(choice->evidence.cpu->architecture->machine, sdk->system->machine);
}

/* Drops the candidates that fail a test, unless all of them do. */
static gboolean narrow(const Choice *choice, GPtrArray *candidates,
                       gboolean (*keeps)(const Choice *choice, const Sdk *sdk))
{
    unsigned kept = 0;
    for (unsigned i = 0; i < candidates->len; i++) {
        if (keeps(choice, candidates->pdata[i]))
            candidates->pdata[kept++] = candidates->pdata[i];
    }
    if (kept)
        g_ptr_array_set_size(candidates, (int)kept);
    return kept > 0;
}

static gboolean choose_sdk(Choice *choice, const char *path, const char *rootfs, GError **error)
{
    g_autoptr(Tree) tree = tree_open(path, error);
    if (!tree)
        return FALSE;
    choice->sdks = sdks_find(tree);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_ptr_array_extend(candidates, choice->sdks, NULL, NULL);

    if (!candidates->len)
        return fail_listing_sdks(candidates, error,
                                 "%s is no SDK: it has no environment-setup-* file and no "
                                 "bin/TRIPLET-gcc",
                                 path);
    if (!narrow(choice, candidates, keeps_usable))
        return fail_listing_sdks(candidates, error,
                                 "%s has no toolchain that envgen can use:", path);
    if (!narrow(choice, candidates, keeps_agreeing)) {
        g_autofree char *summary = system_summary(choice->evidence.rootfs);
        return fail_listing_sdks(candidates, error,
                                 "the root filesystem %s is for %s, but the SDK %s is not; use the "
                                 "SDK of that firmware, or leave out --sdk:",
                                 rootfs, summary, path);
    }
    narrow(choice, candidates, keeps_machine); /* if none has it, the CPU is blamed later */
    if (candidates->len > 1)
        return fail_listing_sdks(candidates, error,
                                 "%s has %u toolchains; add --rootfs or --cpu to tell them apart, "
                                 "or paste one from 'envgen probe':",
                                 path, candidates->len);

    choice->evidence.sdk = candidates->pdata[0];
    if (choice->systems)
        choice->evidence.rootfs = agreeing_system(choice, choice->evidence.sdk);
    return TRUE;
}

gboolean choice_make(Choice *choice, const char *sdk, const char *rootfs, const char *partition,
                     const char *cpu, GError **error)
{
    if (partition && !rootfs)
        return FAIL(error, ERROR_INPUT, "--partition chooses within an image; add --rootfs IMAGE");
    choice->evidence.partition = partition;
    choice->evidence.cpu = cpu ? cpu_of_argument(cpu, error) : NULL;
    return (!cpu || choice->evidence.cpu) && (!rootfs || choose_system(choice, rootfs, error)) &&
           (!sdk || choose_sdk(choice, sdk, rootfs, error));
}

void choice_clear(Choice *choice)
{
    g_clear_pointer(&choice->rootfs, tree_free);
    g_clear_pointer(&choice->sdks, g_ptr_array_unref);
    g_clear_pointer(&choice->systems, g_ptr_array_unref);
}
