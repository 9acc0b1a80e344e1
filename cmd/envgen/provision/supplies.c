#include "provision/supplies.h"

#include "base/error.h"
#include "fetch/store.h"
#include "planner/locking.h"

static void parcel_free(gpointer pointer)
{
    Parcel *parcel = pointer;
    g_free(parcel->file);
    g_free(parcel->name);
    g_free(parcel->sha256);
    g_free(parcel->archive);
    g_free(parcel->path);
    g_free(parcel);
}

static void supply_free(gpointer pointer)
{
    Supply *supply = pointer;
    g_ptr_array_unref(supply->parcels);
    g_free(supply->digest);
    g_free(supply);
}

static void add_parcel(Supply *supply, const char *file, const char *name, const char *sha256,
                       const char *archive, const char *path)
{
    Parcel *parcel = g_new(Parcel, 1);
    *parcel = (Parcel){g_strdup(file), g_strdup(name), g_strdup(sha256), g_strdup(archive),
                       g_strdup(path)};
    g_ptr_array_add(supply->parcels, parcel);
}

/* This makes the choices of steps/fetch/locked.sh, and names the files as it and apt do. */
static gboolean add_package(Supply *supply, const Provision *provision, const char *line,
                            GError **error)
{
    g_auto(LockedPackage) package = locked_package_read(line);
    g_autofree char *prefix = g_strdup_printf("package %s %s ", package.name, package.arch);
    gboolean on_base = locking_installs_on_base(supply->step->download);
    const char *present = on_base ? provision_fact(provision, prefix) : NULL;
    if (g_strcmp0(present, package.version) == 0 || (!present && !package.sha256))
        return TRUE;
    if (!package.sha256)
        return FAIL(error, ERROR_MACHINE,
                    "%s has %s %s, and no archive had the lock's %s; use the lock's base image or "
                    "a sealed context, or run 'envgen lock --update'",
                    provision->base, package.name, present, package.version);

    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file, "%s_%s_%s.deb", package.name, package.version, package.arch);
    g_string_replace(file, ":", "%3a", 0);
    g_autofree char *name = g_strjoin(" ", package.name, package.version, NULL);
    add_parcel(supply, file->str, name, package.sha256, package.archive, package.path);
    return TRUE;
}

static gboolean add_parcels(Supply *supply, const Provision *provision, GError **error)
{
    const Step *step = supply->step;
    const Node *pin = lock_entry(provision->lock, step->name);
    const char *sha256 =
        step->download->wants ? node_text(pin, "sha256", NULL) : step->download->file.sha256;
    if (sha256) {
        const char *path = step->download->file.debian;
        g_autofree char *name = g_strconcat("the source for ", step->name, NULL);
        add_parcel(supply, "archive", name, sha256, path ? "distribution" : NULL, path);
        return TRUE;
    }
    EACH (const Node, line, node_children(pin, "wheels")) {
        g_auto(GStrv) words = g_strsplit(line->text, " ", 3);
        add_parcel(supply, words[2], words[2], words[1], NULL, NULL);
    }
    EACH (const Node, line, node_children(pin, "files")) {
        g_auto(GStrv) words = g_strsplit(line->text, " ", 2);
        add_parcel(supply, words[1], words[1], words[0], NULL, NULL);
    }
    g_autoptr(GPtrArray) lines = locking_packages(step, provision->lock);
    EACH (const char, line, lines) {
        if (!add_package(supply, provision, line, error))
            return FALSE;
    }
    return TRUE;
}

static int compare_files(gconstpointer left, gconstpointer right)
{
    return strcmp((*(const Parcel *const *)left)->file, (*(const Parcel *const *)right)->file);
}

/* As output_digest in lib/step.sh: that of what sha256sum prints for the files. */
static char *digest_of(Supply *supply)
{
    g_ptr_array_sort(supply->parcels, compare_files);
    g_autoptr(GString) listing = g_string_new(NULL);
    EACH (const Parcel, parcel, supply->parcels)
        g_string_append_printf(listing, "%s  ./%s\n", parcel->sha256, parcel->file);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, listing->str, -1);
}

GPtrArray *supplies_list(const Provision *provision, GError **error)
{
    g_autoptr(GPtrArray) supplies = g_ptr_array_new_with_free_func(supply_free);
    g_autoptr(GPtrArray) steps = plan_sealed_steps(provision->plan);
    EACH (const Step, step, steps) {
        if (!step->download)
            continue;
        Supply *supply = g_new(Supply, 1);
        *supply = (Supply){step, g_ptr_array_new_with_free_func(parcel_free), NULL};
        g_ptr_array_add(supplies, supply);
        if (!add_parcels(supply, provision, error))
            return NULL;
        supply->digest = digest_of(supply);
    }
    return g_steal_pointer(&supplies);
}

gboolean supply_write(const Supply *supply, gboolean files, TarWriter *tar, GError **error)
{
    /* By this file, lib/step.sh knows that a step is done. */
    g_autofree char *mark = g_build_filename("downloads", supply->step->name, ".digest", NULL);
    g_autofree char *digest = g_strconcat(supply->digest, "  -\n", NULL);
    if (!tar_add_text(tar, mark, digest, error))
        return FALSE;
    for (unsigned i = 0; files && i < supply->parcels->len; i++) {
        const Parcel *parcel = supply->parcels->pdata[i];
        g_autofree char *path =
            g_build_filename("downloads", supply->step->name, parcel->file, NULL);
        g_autoptr(GBytes) content = store_read(parcel->sha256, error);
        if (!content || !tar_add_bytes(tar, path, content, error))
            return FALSE;
    }
    return TRUE;
}
