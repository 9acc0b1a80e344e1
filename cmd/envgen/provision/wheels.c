#include "provision/wheels.h"

#include "base/error.h"
#include "base/files.h"
#include "base/process.h"
#include "fetch/netrc.h"
#include "fetch/store.h"

#include <stdio.h>

void wheels_lock(const Download *download, Node *entry)
{
    node_set_words(entry, "wheels", NULL);
    for (char **line = download->wheels; *line; line++) {
        g_autofree char *arch = g_strndup(*line, strcspn(*line, " "));
        if (g_strv_contains(WORDS("all", lock_platform_name()), arch))
            node_append_text(node_get(entry, "wheels"), *line);
    }
}

static gboolean run_pip(const GPtrArray *parcels, const char *folder, GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    EACH (const Parcel, parcel, parcels)
        g_string_append_printf(lines, "%s%s %s %s", lines->len ? "\n" : "", lock_platform_name(),
                               parcel->sha256, parcel->file);
    fprintf(stderr, "Fetching %u wheel%s with pip\n", parcels->len, parcels->len == 1 ? "" : "s");
    const char *script = file_template("steps/fetch/pip-download.sh");
    g_autofree char *output = netrc_output(
        g_getenv("NETRC"), WORDS("sh", "-c", script, "pip", folder, lines->str), error);
    if (output)
        return TRUE;
    g_prefix_error(error, "pip cannot fetch the wheels; check its index, or take them in "
                          "with 'envgen fetch --from FILE': ");
    return FALSE;
}

gboolean wheels_need_pip(GError **error)
{
    return process_run(WORDS("python3", "-m", "pip", "--version"), NULL) ||
           FAIL(error, ERROR_MACHINE, "fetching wheels takes python3 with pip; install it");
}

gboolean wheels_store(const GPtrArray *parcels, const char *folder, GError **error)
{
    EACH (const Parcel, parcel, parcels) {
        g_autofree char *path = g_build_filename(folder, parcel->file, NULL);
        g_autofree char *sha256 = store_add_file(path, error);
        if (!sha256)
            return FALSE;
    }
    return TRUE;
}

gboolean wheels_fetch(const GPtrArray *parcels, GError **error)
{
    if (!parcels->len)
        return TRUE;
    g_autoptr(ScratchFolder) scratch = scratch_folder_for_large_files(error);
    return scratch && wheels_need_pip(error) && run_pip(parcels, scratch, error) &&
           wheels_store(parcels, scratch, error);
}
