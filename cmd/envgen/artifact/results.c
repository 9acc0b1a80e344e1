#include "artifact/results.h"

#include "base/files.h"

Results *results_new(const char *folder, const char *name)
{
    Results *results = g_new0(Results, 1);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    results->folder = g_strdup(folder);
    results->names = g_new0(char *, RESULT_COUNT + 1);
    results->names[RESULT_REPORT] = g_strconcat(name, ".report.json", NULL);
    results->names[RESULT_CHECKSUM] = g_strconcat(name, ".tar.gz.sha256", NULL);
    results->names[RESULT_TARBALL] = g_strconcat(name, ".tar.gz", NULL);
    results->report = g_build_filename(folder, results->names[RESULT_REPORT], NULL);
    results->tarball = g_build_filename(folder, results->names[RESULT_TARBALL], NULL);
    results->log = g_strconcat(stem, ".log", NULL);
    results->stamp = g_strdup_printf("%s/.%s.stamp", folder, name);
    return results;
}

void results_free(Results *results)
{
    g_strfreev(results->names);
    g_free(results->folder);
    g_free(results->tarball);
    g_free(results->report);
    g_free(results->log);
    g_free(results->stamp);
    g_free(results);
}

static char *compute_stamp(const Results *results, const char *inputs, GError **error)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)inputs, -1);
    for (char **name = results->names; *name; name++) {
        g_autofree char *path = g_build_filename(results->folder, *name, NULL);
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
        if (!file)
            return NULL;
        g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
    }
    return g_strdup(g_checksum_get_string(sum));
}

gboolean results_are_current(const Results *results, const char *inputs)
{
    g_autofree char *recorded = NULL;
    g_autofree char *actual = compute_stamp(results, inputs, NULL);
    return actual && g_file_get_contents(results->stamp, &recorded, NULL, NULL) &&
           g_str_equal(recorded, actual);
}

static gboolean move_between(const char *from, const char *to, const char *name, GError **error)
{
    g_autofree char *old_path = g_build_filename(from, name, NULL);
    g_autofree char *new_path = g_build_filename(to, name, NULL);
    return file_make_folder(to, error) && file_move(old_path, new_path, error);
}

gboolean results_retire(const Results *results, GError **error)
{
    g_autofree char *previous = g_build_filename(results->folder, "previous", NULL);
    for (unsigned i = g_strv_length(results->names); i-- > 0;) {
        g_autofree char *path = g_build_filename(results->folder, results->names[i], NULL);
        if (file_exists(path) && !move_between(results->folder, previous, results->names[i], error))
            return FALSE;
    }
    return TRUE;
}

gboolean results_adopt(const Results *results, const char *scratch, const char *inputs,
                       GError **error)
{
    for (char **name = results->names; *name; name++) {
        if (!move_between(scratch, results->folder, *name, error))
            return FALSE;
    }
    g_autofree char *stamp = compute_stamp(results, inputs, error);
    return stamp && file_write(results->stamp, stamp, strlen(stamp), 0666, error);
}
