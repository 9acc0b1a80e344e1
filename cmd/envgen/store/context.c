#include "store/context.h"

#include "base/each.h"
#include "base/error.h"
#include "store/libarchive.h"
#include "store/walk.h"

#define INPUTS_FOLDER "inputs"

enum { FIXED_DATE = 315532800 }; /* 1980, as in the steps' SOURCE_DATE_EPOCH */

typedef struct {
    Archive *tar;
    GHashTable *first_names; /* "DEVICE,INODE" -> path, for this input's files with hard links */
} Writer;

static gboolean check(Archive *tar, gboolean succeeded, GError **error)
{
    return succeeded || FAIL(error, ERROR_FAILED, "cannot write the build context: %s",
                             g_strerror(archive_errno(tar)));
}

static ArchiveEntry *entry_new(const char *path, mode_t mode, gint64 size)
{
    ArchiveEntry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, path);
    archive_entry_set_mode(entry, mode);
    archive_entry_set_size(entry, size);
    archive_entry_set_mtime(entry, FIXED_DATE, 0);
    return entry;
}

/* In the C locale, each name that is not ASCII brings a warning, and keeps its bytes. */
static gboolean write_header(Archive *tar, ArchiveEntry *entry, GError **error)
{
    int status = archive_write_header(tar, entry);
    return check(tar, status == ARCHIVE_OK || status == ARCHIVE_WARN, error);
}

static gboolean write_block(const void *block, size_t size, gpointer tar, GError **error)
{
    return check(tar, archive_write_data(tar, block, size) == (la_ssize_t)size, error);
}

/* The path under which this file was written before. If none, NULL, and from now on PATH. */
static const char *earlier_name(const Writer *writer, const Member *file, const char *path)
{
    if (file->status.st_nlink < 2)
        return NULL;
    g_autofree char *identity =
        g_strdup_printf("%jx,%jx", (uintmax_t)file->status.st_dev, (uintmax_t)file->status.st_ino);
    const char *earlier = g_hash_table_lookup(writer->first_names, identity);
    if (!earlier)
        g_hash_table_insert(writer->first_names, g_steal_pointer(&identity), g_strdup(path));
    return earlier;
}

static gboolean write_member(const Member *member, gpointer data, GError **error)
{
    const Writer *writer = data;
    g_autofree char *path =
        g_build_filename(INPUTS_FOLDER, member->input->name, member->path, NULL);
    const char *earlier = S_ISREG(member->mode) ? earlier_name(writer, member, path) : NULL;
    gboolean has_data = S_ISREG(member->mode) && !earlier;

    g_autoptr(ArchiveEntry) entry =
        entry_new(path, member->mode, has_data ? member->status.st_size : 0);
    if (earlier)
        archive_entry_copy_hardlink(entry, earlier);
    if (member->target)
        archive_entry_copy_symlink(entry, member->target);
    return write_header(writer->tar, entry, error) &&
           (!has_data || member_read(member, write_block, writer->tar, error));
}

static gboolean write_members(Archive *tar, const char *dockerfile, const GPtrArray *inputs,
                              GError **error)
{
    size_t size = strlen(dockerfile);
    g_autoptr(ArchiveEntry) first = entry_new("Dockerfile", S_IFREG | 0644, (gint64)size);
    g_autoptr(ArchiveEntry) folder = entry_new(INPUTS_FOLDER, S_IFDIR | 0755, 0);
    if (!write_header(tar, first, error) || !write_block(dockerfile, size, tar, error) ||
        !write_header(tar, folder, error))
        return FALSE;

    EACH (const Input, input, inputs) {
        g_autoptr(GHashTable) first_names =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        if (!walk_input(input, write_member, &(Writer){tar, first_names}, error))
            return FALSE;
    }
    return TRUE;
}

/* An engine takes a tar that stops between members for a whole one, and would build from a part of
 * the inputs. So a failed stream ends with the header of a file whose content never comes. */
static void spoil(Archive *tar)
{
    g_autoptr(ArchiveEntry) entry = entry_new("envgen-failed", S_IFREG | 0644, G_MAXINT32);
    archive_write_header(tar, entry);
    archive_write_fail(tar); /* so that closing does not make up the content */
    archive_write_close(tar);
}

/* Docker knows a tar only by a plain ustar header at its start. Restricted pax writes those where
 * it can, unless hdrcharset is set. Without blocks, a pipe gets the same padding as a file. */
static gboolean open_tar(Archive *tar, int descriptor, GError **error)
{
    return check(tar,
                 archive_write_set_format_pax_restricted(tar) == ARCHIVE_OK &&
                     archive_write_set_bytes_per_block(tar, 0) == ARCHIVE_OK &&
                     archive_write_open_fd(tar, descriptor) == ARCHIVE_OK,
                 error);
}

gboolean context_write(int descriptor, const char *dockerfile, const GPtrArray *inputs,
                       GError **error)
{
    EACH (const Input, input, inputs) {
        if (!walk_can_start(input, error))
            return FALSE;
    }
    g_autoptr(Archive) tar = archive_write_new();
    if (!open_tar(tar, descriptor, error))
        return FALSE;
    if (write_members(tar, dockerfile, inputs, error))
        return check(tar, archive_write_close(tar) == ARCHIVE_OK, error);
    spoil(tar);
    return FALSE;
}
