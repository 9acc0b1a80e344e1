#include "provision/python-index.h"

#include "base/files.h"
#include "fetch/netrc.h"
#include "provision/wheels.h"

#include <stdio.h>

gboolean python_index_run(const char *name, const char *folder, const char *const *arguments,
                          GError **error)
{
    g_autoptr(ScratchFolder) scripts = scratch_folder_new(g_get_tmp_dir(), error);
    if (!scripts || !wheels_need_pip(error))
        return FALSE;
    for (const char *const *file = WORDS(name, "board_python.py", "index.py"); *file; file++) {
        g_autofree char *template = g_strconcat("features/python/", *file, NULL);
        g_autofree char *path = g_build_filename(scripts, *file, NULL);
        const char *text = file_template(template);
        if (!file_write(path, text, strlen(text), 0600, error))
            return FALSE;
    }
    g_autofree char *script = g_build_filename(scripts, name, NULL);
    g_autofree const char **argv =
        words_join(WORDS("python3", "-B", script, folder), arguments, NULL);
    g_autofree char *output = netrc_output(g_getenv("NETRC"), argv, error);
    return output != NULL;
}

gboolean python_index_fetch(const GPtrArray *parcels, GError **error)
{
    if (!parcels->len)
        return TRUE;
    g_autoptr(GString) lines = g_string_new(NULL);
    EACH (const Parcel, parcel, parcels)
        g_string_append_printf(lines, "%s %s\n", parcel->sha256, parcel->file);
    fprintf(stderr, "Fetching %u of Python's packages from pip's index\n", parcels->len);
    g_autoptr(ScratchFolder) scratch = scratch_folder_for_large_files(error);
    return scratch && python_index_run("fetch.py", scratch, WORDS(lines->str), error) &&
           wheels_store(parcels, scratch, error);
}
