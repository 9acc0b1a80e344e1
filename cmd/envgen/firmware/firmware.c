/* An image's folder in the cache holds its `files`, and a `note` of two lines: the state of the
 * image when it was unpacked, and what to tell the user. */
#include "firmware/firmware.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "firmware/root.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <utime.h>

/* By its path, so that a new version of an image takes the place of the old. */
static char *folder_for(const char *path, const char *partition)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *identity = g_strjoin("\n", real ? real : path, partition, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return file_in_cache(FIRMWARE_CACHE, name);
}

/* Any edit moves ctime, and unlike mtime it cannot be put back. */
static char *state_of(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return g_strdup_printf("%jx,%jd,%jd.%09ld\n", (uintmax_t)status.st_ino,
                           (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                           status.st_ctim.tv_nsec);
}

/* NULL unless FOLDER was made from the image in that STATE. */
static char *read_remark(const char *folder, const char *state)
{
    g_autofree char *path = g_build_filename(folder, "note", NULL);
    g_autofree char *note = NULL;
    gboolean is_current =
        g_file_get_contents(path, &note, NULL, NULL) && g_str_has_prefix(note, state);
    return is_current ? g_strdup(note + strlen(state)) : NULL;
}

/* A scratch folder is its owner's alone, as one with a board's passwords and keys must be. */
static char *unpack(const char *path, const char *partition, const char *folder, const char *state,
                    GError **error)
{
    g_autoptr(ScratchFolder) work = scratch_folder_for_large_files(error);
    g_autoptr(GPtrArray) parts = work ? parts_unpack(path, partition, work, error) : NULL;
    g_autoptr(GString) remark = g_string_new(NULL);
    const Part *root = parts ? root_choose(parts, partition, remark, error) : NULL;
    g_autoptr(ScratchFolder) result = root ? scratch_folder_new(work, error) : NULL;
    if (!result)
        return NULL;

    g_autofree char *files = g_build_filename(result, "files", NULL);
    g_autofree char *note = g_build_filename(result, "note", NULL);
    g_autofree char *text = g_strconcat(state, remark->str, NULL);
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *older = g_build_filename(work, "older", NULL);
    if (!file_move(root->files, files, error) ||
        !file_write(note, text, strlen(text), 0600, error) || !file_make_folder(parent, error))
        return NULL;
    /* Another envgen may have been quicker, and be reading its result by now. */
    g_autofree char *theirs = read_remark(folder, state);
    if (!theirs) {
        g_rename(folder, older);
        g_rename(result, folder);
    }
    char *kept = read_remark(folder, state);
    return kept ? kept : FAIL_NULL(error, ERROR_MACHINE, "cannot be kept in %s", parent);
}

char *firmware_locate(const char *path, const char *partition, GError **error)
{
    g_autofree char *shown = text_printable(path);
    if (!parts_exist(path))
        return partition && file_exists(path)
                   ? FAIL_NULL(error, ERROR_INPUT,
                               "%s is no disk image, so it has no partitions; name none", shown)
                   : g_strdup(path);

    g_autofree char *folder = folder_for(path, partition), *state = state_of(path);
    g_autofree char *remark = read_remark(folder, state);
    if (!remark && !(remark = unpack(path, partition, folder, state, error))) {
        g_prefix_error(error, "%s ", shown);
        return NULL;
    }
    g_utime(folder, NULL); /* for `envgen cache`, which parts with the least used first */

    /* One command opens an image several times. Quarks recall what was said. */
    g_autofree char *line = g_strdup_printf("%s %s\n", shown, remark);
    if (*remark && !g_quark_try_string(line))
        fputs(g_intern_string(line), stderr);
    return g_build_filename(folder, "files", NULL);
}

Tree *firmware_open(const char *path, const char *partition, GError **error)
{
    g_autofree char *located = firmware_locate(path, partition, error);
    return located ? tree_open(located, error) : NULL;
}
