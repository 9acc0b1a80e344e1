#include "artifact/results.h"

#include "base/error.h"
#include "base/process.h"
#include "fs/sha256.h"
#include "input/output-formats.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

Results *results_new(const char *folder, const char *name)
{
    Results *results = g_new0(Results, 1);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    results->folder = g_strdup(folder);
    g_auto(GStrv) optional = output_formats_endings(TRUE);
    results->names = g_new0(char *, RESULT_OPTIONAL + g_strv_length(optional) + 1);
    for (unsigned i = 0; optional[i]; i++)
        results->names[RESULT_OPTIONAL + i] = g_strconcat(name, optional[i], NULL);
    results->names[RESULT_DEBUG] = g_strconcat(name, ".debug.tar.gz", NULL);
    results->names[RESULT_PROVENANCE] = g_strconcat(name, ".intoto.jsonl", NULL);
    results->names[RESULT_REPORT] = g_strconcat(name, ".report.json", NULL);
    results->names[RESULT_CHECKSUM] = g_strconcat(name, ".tar.gz.sha256", NULL);
    results->names[RESULT_TARBALL] = g_strconcat(name, ".tar.gz", NULL);
    results->report = g_build_filename(folder, results->names[RESULT_REPORT], NULL);
    results->tarball = g_build_filename(folder, results->names[RESULT_TARBALL], NULL);
    results->lock = g_strconcat(stem, ".lock", NULL);
    results->log = g_strconcat(stem, ".log", NULL);
    results->stamp = g_strdup_printf("%s/.%s.stamp", folder, name);
    results->claim = -1;
    return results;
}

void results_free(Results *results)
{
    g_clear_pointer(&results->scratch, scratch_folder_free);
    if (results->claim >= 0)
        g_close(results->claim, NULL);
    g_strfreev(results->names);
    g_free(results->folder);
    g_free(results->tarball);
    g_free(results->report);
    g_free(results->lock);
    g_free(results->log);
    g_free(results->stamp);
    g_free(results);
}

/* The stamp is what is locked, so it is written in place. One that is cut short matches nothing. */
gboolean results_claim(Results *results, GError **error)
{
    if (!file_make_folder(results->folder, error))
        return FALSE;
    results->claim = g_open(results->stamp, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (results->claim < 0)
        return FAIL(error, ERROR_INPUT, "cannot write in %s: %s", results->folder,
                    g_strerror(errno));
    for (unsigned tries = 0; flock(results->claim, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         tries++) {
        if (process_caught_signal())
            return FAIL(error, ERROR_FAILED, "interrupted");
        if (!tries)
            fprintf(stderr, "Waiting for another envgen, which builds %s\n", results->tarball);
        g_usleep(G_USEC_PER_SEC / 5);
    }
    g_autofree char *scratch = g_strconcat(results->stamp, ".scratch", NULL);
    results->scratch = scratch_folder_at(scratch, error);
    return results->scratch != NULL;
}

/* Should FOLDER have that result? */
static gboolean is_due(const Results *results, const char *folder, unsigned result)
{
    g_autofree char *path = g_build_filename(folder, results->names[result], NULL);
    return result < RESULT_OPTIONAL || file_exists(path);
}

static char *compute_stamp(const Results *results, const char *inputs, GError **error)
{
    g_autoptr(Sha256) sum = sha256_new();
    sha256_add(sum, inputs, strlen(inputs));
    for (unsigned i = 0; results->names[i]; i++) {
        if (!is_due(results, results->folder, i))
            continue;
        g_autofree char *path = g_build_filename(results->folder, results->names[i], NULL);
        g_autoptr(GBytes) content = file_map(path, error);
        if (!content)
            return NULL;
        sha256_add(sum, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    }
    return sha256_finish(sum);
}

static gboolean file_holds(const char *path, const char *text)
{
    g_autofree char *content = NULL;
    return g_file_get_contents(path, &content, NULL, NULL) && g_str_equal(content, text);
}

gboolean results_are_current(const Results *results, const char *inputs)
{
    g_autofree char *actual = compute_stamp(results, inputs, NULL);
    g_autofree char *stamp = NULL;
    return actual && g_file_get_contents(results->stamp, &stamp, NULL, NULL) &&
           g_str_has_prefix(stamp, actual);
}

/* A stamp is a digest and then, on a second line, the profile. */
GStrv results_list(const char *folder, const char *profile)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_auto(GStrv) files = file_list(folder, NULL);
    g_autofree char *line = g_strconcat("\n", profile, NULL);
    for (char **file = files; file && *file; file++) {
        if (!g_str_has_suffix(*file, ".tar.gz"))
            continue;
        g_autofree char *name = g_strndup(*file, strlen(*file) - strlen(".tar.gz"));
        g_autoptr(Results) results = results_new(folder, name);
        g_autofree char *stamp = NULL;
        if (g_file_get_contents(results->stamp, &stamp, NULL, NULL) &&
            g_str_has_suffix(stamp, line))
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

static gboolean move_between(const char *from, const char *to, const char *name, GError **error)
{
    g_autofree char *old_path = g_build_filename(from, name, NULL);
    g_autofree char *new_path = g_build_filename(to, name, NULL);
    return file_make_folder(to, error) && file_move(old_path, new_path, error);
}

static gboolean copy_lock(const Results *results, const char *folder, GError **error)
{
    g_autoptr(GBytes) text = file_map(results->lock, NULL);
    g_autofree char *name = g_path_get_basename(results->lock);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return !text || file_write(path, bytes_text(text), g_bytes_get_size(text), 0666, error);
}

gboolean results_retire(const Results *results, GError **error)
{
    g_autofree char *previous = g_build_filename(results->folder, "previous", NULL);
    gboolean had_tarball = file_exists(results->tarball);
    for (unsigned i = 0; results->names[i]; i++) {
        g_autofree char *path = g_build_filename(results->folder, results->names[i], NULL);
        if (file_exists(path) && !move_between(results->folder, previous, results->names[i], error))
            return FALSE;
    }
    return !had_tarball || copy_lock(results, previous, error);
}

gboolean results_keep_lock(const Results *results, const char *text, GError **error)
{
    return file_holds(results->lock, text) ||
           (results_retire(results, error) &&
            file_write(results->lock, text, strlen(text), 0666, error));
}

gboolean results_keep(const Results *results, unsigned result, GError **error)
{
    return !is_due(results, results->scratch, result) ||
           move_between(results->scratch, results->folder, results->names[result], error);
}

gboolean results_adopt(const Results *results, const char *inputs, const char *profile,
                       GError **error)
{
    for (unsigned i = g_strv_length(results->names); i-- > 0;) {
        if (!results_keep(results, i, error))
            return FALSE;
    }
    g_autofree char *digest = compute_stamp(results, inputs, error);
    if (!digest)
        return FALSE;
    g_autofree char *stamp = g_strjoin("\n", digest, profile, NULL);
    ssize_t size = (ssize_t)strlen(stamp);
    return (pwrite(results->claim, stamp, (size_t)size, 0) == size &&
            ftruncate(results->claim, size) == 0) ||
           FAIL(error, ERROR_FAILED, "cannot write %s: %s", results->stamp, g_strerror(errno));
}
