/* What envgen writes is known by its marks, so that every command leaves out the same files,
 * whichever output folder it was given. */
#include "input/outputs.h"

#include "base/each.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "input/output-formats.h"

#include <fcntl.h>
#include <unistd.h>

#define SIGNATURE "Written by envgen"

enum { TAR_BLOCK = 512 };

static gboolean has(const Member *folder, const char *name, const char *ending)
{
    g_autofree char *path = g_strconcat(name, ending, NULL);
    return faccessat(folder->descriptor, path, F_OK, 0) == 0;
}

/* Is the signature in the first lines from OFFSET on? */
static gboolean is_signed(const Member *folder, const char *name, off_t offset)
{
    char text[TAR_BLOCK] = "";
    int file = openat(folder->descriptor, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (file < 0)
        return FALSE;
    ssize_t size = pread(file, text, sizeof text - 1, offset);
    close(file);
    return size > 0 && strstr(text, SIGNATURE);
}

/* An output folder has .NAME.stamp for each build. So may any folder where make has run. */
static void find_results(const Member *folder, const char *stamp, GHashTable *found)
{
    g_autofree char *name = g_strndup(stamp + 1, strlen(stamp) - strlen("..stamp"));
    g_autofree char *lock = g_strconcat(name, ".lock", NULL);
    if (!is_signed(folder, lock, 0) && !has(folder, stamp, ".scratch") &&
        !has(folder, name, ".log"))
        return;
    for (const char *const *ending = WORDS(".tar.gz", ".tar.gz.sha256", ".debug.tar.gz",
                                           ".intoto.jsonl", ".report.json", ".log");
         *ending; ending++)
        g_hash_table_add(found, g_strconcat(name, *ending, NULL));
    g_auto(GStrv) optional = output_formats_endings(TRUE);
    for (char **ending = optional; *ending; ending++)
        g_hash_table_add(found, g_strconcat(name, *ending, NULL));
    g_hash_table_add(found, g_strdup(stamp));
    g_hash_table_add(found, g_strconcat(stamp, ".scratch", NULL));
    g_autofree char *earlier = g_build_filename("previous", name, NULL);
    if (has(folder, earlier, ".tar.gz") || has(folder, earlier, ".report.json"))
        g_hash_table_add(found, g_strdup("previous"));
}

void outputs_find(const Member *folder, const GPtrArray *names, GHashTable *found)
{
    gboolean holds_scripts = *folder->path && has(folder, SCRATCH_PREFIX, "files");
    EACH (const char, name, names) {
        if (g_str_equal(name, BAKE_INPUTS)) {
            g_hash_table_add(found, g_strdup("docker-bake.json"));
            g_hash_table_add(found, g_strdup("dist"));
        }
        if (holds_scripts || g_str_equal(name, BAKE_INPUTS) ||
            g_str_has_prefix(name, SCRATCH_PREFIX) ||
            (g_str_has_suffix(name, ".lock") && is_signed(folder, name, 0)) ||
            (g_str_has_suffix(name, ".tar") && is_signed(folder, name, TAR_BLOCK)))
            g_hash_table_add(found, g_strdup(name));
        else if (*name == '.' && g_str_has_suffix(name + 1, ".stamp"))
            find_results(folder, name, found);
    }
}

gboolean outputs_check_folder(const GPtrArray *inputs, const char *folder, GError **error)
{
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *index = g_build_filename(folder, SCRATCH_PREFIX "files", NULL);
    g_auto(GStrv) names = real && !file_exists(index) ? file_list(real, NULL) : NULL;
    EACH (const Input, input, inputs) {
        if (!input->content && file_is_same(folder, input->path))
            return FAIL(error, ERROR_INPUT,
                        "%s is also the local input %s, and would hold a copy of itself; give -o a "
                        "folder inside it, or elsewhere",
                        folder, input->name);
        g_autofree char *top = g_strconcat(input->path, "/", NULL);
        if (names && *names && input->filter == FILTER_SOURCE && g_str_has_prefix(real, top))
            return FAIL(error, ERROR_INPUT,
                        "%s holds files of %s, which leaves out the folders that envgen writes; "
                        "give -o a new folder",
                        folder, input->name);
    }
    return TRUE;
}

static gboolean is_stream(const Member *member, int descriptor)
{
    struct stat stream;
    return fstat(descriptor, &stream) == 0 && stream.st_dev == member->status.st_dev &&
           stream.st_ino == member->status.st_ino;
}

gboolean outputs_has(const Member *member)
{
    const Input *input = member->input;
    g_autofree char *path =
        input->outputs ? g_build_filename(input->path, member->path, NULL) : NULL;
    return (path && g_strv_contains((const char *const *)input->outputs, path)) ||
           is_stream(member, STDOUT_FILENO) || is_stream(member, STDERR_FILENO);
}
