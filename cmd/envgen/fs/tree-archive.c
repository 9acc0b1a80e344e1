/* Reads an archive once: names go into an index, and contents into one nameless file. */
#include "base/error.h"
#include "base/text.h"
#include "fs/libarchive.h"
#include "fs/tar-reader.h"
#include "fs/tree-index.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define NO_ARCHIVE "%s is no folder, tar or zip archive, cpio or 7z archive, or Yocto installer"

enum {
    MOST_MEMBERS = 2000000,
    MOST_GIBIBYTES = 64,
    LONGEST_INSTALLER_SCRIPT = 1024 * 1024,
    ALIGNMENT = 16, /* of each file in the spool, so that ELF structures can be read in place */
};

typedef struct {
    const char *path;
    gboolean strict;
    Archive *archive;
    TreeIndex *index;
    gint64 spooled;
    gint64 spent; /* by other archives that share its limit */
} Reading;

static gboolean fail_as_damaged(const Reading *reading, const char *reason, GError **error)
{
    g_autofree char *shown = text_printable(reason ? reason : "its data is not valid");
    return FAIL(error, ERROR_INPUT, "%s is cut short or damaged (%s); copy or download it again",
                reading->path, shown);
}

static gboolean fail_to_read(const Reading *reading, GError **error)
{
    if (archive_read_has_encrypted_entries(reading->archive) > 0)
        return FAIL(error, ERROR_INPUT, "%s is encrypted; unpack it, and name the folder",
                    reading->path);
    return fail_as_damaged(reading, archive_error_string(reading->archive), error);
}

static gboolean fail_over_limit(const Reading *reading, int limit, const char *unit, GError **error)
{
    return FAIL(error, ERROR_INPUT, "%s is over the limit of %d %s; unpack it, and name the folder",
                reading->path, limit, unit);
}

static gboolean fail_to_spool(const Reading *reading, GError **error)
{
    const char *reason = g_strerror(errno);
    return FAIL(error, ERROR_MACHINE,
                "cannot unpack %s in %s: %s; set XDG_CACHE_HOME to a folder with room",
                reading->path, g_get_user_cache_dir(), reason);
}

/* In the cache folder if it can be written, because the temporary folder may be memory. */
static FILE *open_spool(void)
{
    g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "envgen-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return tmpfile();
    g_unlink(path);
    return fdopen(descriptor, "w+");
}

/* A Yocto installer is a shell script whose last line is MARKER:, and then an archive. */
static size_t payload_offset(const char *data, size_t size)
{
    const char *marker = "\nMARKER:\n";
    const char *found =
        size > 2 && memcmp(data, "#!", 2) == 0
            ? g_strstr_len(data, (gssize)MIN(size, LONGEST_INSTALLER_SCRIPT), marker)
            : NULL;
    return found ? (size_t)(found - data) + strlen(marker) : 0;
}

/* What has no format is still a damaged archive if it cannot be decompressed, or starts as a zip.
 */
static gboolean fail_without_format(const Reading *reading, GError **error)
{
    char start[BUFSIZ];
    la_ssize_t size = archive_read_data(reading->archive, start, sizeof start);
    if (size < 0)
        return fail_to_read(reading, error);
    if (size >= 4 && memcmp(start, "PK\3\4", 4) == 0)
        return fail_as_damaged(reading, "its list of members is missing", error);
    return FAIL(error, ERROR_INPUT, NO_ARCHIVE, reading->path);
}

/* The holes of a sparse member stay holes. */
static gboolean add_file(Reading *reading, ArchiveEntry *entry, GError **error)
{
    gint64 size = archive_entry_size(entry);
    gint64 start = (reading->spooled + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size < 0 || size > ((gint64)MOST_GIBIBYTES << 30) - reading->spent - start)
        return fail_over_limit(reading, MOST_GIBIBYTES, "GiB unpacked", error);
    reading->spooled = start + size;
    const char *name = archive_entry_pathname(entry);
    if (archive_entry_hardlink(entry))
        tree_index_refill(reading->index, name, (size_t)start, (size_t)size);
    else
        tree_index_add_file(reading->index, name, (size_t)start, (size_t)size,
                            (archive_entry_perm(entry) & S_IXUSR) != 0);

    for (;;) {
        const void *block = NULL;
        size_t length = 0;
        la_int64_t offset = 0;
        int status = archive_read_data_block(reading->archive, &block, &length, &offset);
        if (status == ARCHIVE_EOF)
            return TRUE;
        if (status != ARCHIVE_OK)
            return fail_to_read(reading, error);
        if (offset < 0 || offset > size - (gint64)length)
            return fail_as_damaged(reading, "a member is longer than it claims", error);
        if (length && (fseeko(reading->index->spool, start + offset, SEEK_SET) != 0 ||
                       fwrite(block, 1, length, reading->index->spool) != length))
            return fail_to_spool(reading, error);
    }
}

static const char *fault_of_path(const TreeSource *source, const char *path, gboolean is_folder)
{
    size_t length = strlen(path) - (is_folder && g_str_has_suffix(path, "/"));
    g_autofree char *trimmed = g_strndup(path, length);
    g_auto(GStrv) names = g_strsplit(trimmed, "/", 0);
    if (tar_points_outside(path))
        return "points outside its folder";

    g_autoptr(GString) place = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        if (g_strv_contains(WORDS("", "."), *name))
            return "has . or // in its path";
        g_string_append_printf(place, "/%s", *name);
        TreeKind kind = source->entry(source, place->str).kind;
        if (kind == TREE_MISSING || (kind == TREE_FOLDER && (name[1] || is_folder)))
            continue;
        return name[1] ? "is below a link or a file" : "is there twice";
    }
    return length ? NULL : "has no name";
}

/* Why tree_open_strict() refuses ENTRY after the members in SOURCE, as words to follow its name. */
static const char *strict_fault(const TreeSource *source, ArchiveEntry *entry)
{
    mode_t type = archive_entry_filetype(entry);
    const char *fault = fault_of_path(source, archive_entry_pathname(entry), type == AE_IFDIR);
    if (fault)
        return fault;
    if (archive_entry_hardlink(entry))
        return "is a hard link";
    if (type != AE_IFREG && type != AE_IFDIR && type != AE_IFLNK)
        return "is a special file";
    if (type == AE_IFLNK && !archive_entry_symlink(entry))
        return "is a link to nothing";
    if (type == AE_IFREG && archive_entry_perm(entry) & (S_ISUID | S_ISGID))
        return "is set-user-ID or set-group-ID";
    return NULL;
}

static gboolean add_member(Reading *reading, ArchiveEntry *entry, GError **error)
{
    const char *name = archive_entry_pathname(entry);
    const char *original = archive_entry_hardlink(entry);
    const char *target = archive_entry_symlink(entry);
    if (!name)
        return fail_to_read(reading, error);
    if (strlen(name) >= PATH_MAX || (target && strlen(target) >= PATH_MAX))
        return fail_over_limit(reading, PATH_MAX - 1, "bytes in a path", error);
    if (reading->index->members->len > MOST_MEMBERS)
        return fail_over_limit(reading, MOST_MEMBERS, "members", error);
    const char *fault = reading->strict ? strict_fault(&reading->index->source, entry) : NULL;
    if (fault) {
        g_autofree char *shown = text_printable(name);
        return FAIL(error, ERROR_INPUT, "%s is refused: its member %s %s", reading->path, shown,
                    fault);
    }

    mode_t type = archive_entry_filetype(entry);
    if (original) {
        tree_index_add_hard_link(reading->index, name, original);
        /* cpio stores the content with the last of a file's names. */
        return type != AE_IFREG || archive_entry_size(entry) <= 0 ||
               add_file(reading, entry, error);
    }
    if (type == AE_IFLNK)
        tree_index_add_link(reading->index, name, target);
    else if (type == AE_IFREG)
        return add_file(reading, entry, error);
    else
        tree_index_add(reading->index, name, type == AE_IFDIR ? TREE_FOLDER : TREE_SPECIAL);
    return TRUE;
}

static gboolean is_tar(Archive *archive)
{
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

static gboolean add_members(gpointer data, GError **error)
{
    Reading *reading = data;
    Archive *archive = reading->archive;
    ArchiveEntry *entry = NULL;
    for (int status = 0; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (!libarchive_has_header(status))
            return fail_to_read(reading, error);
        if (reading->strict && !is_tar(archive))
            return FAIL(error, ERROR_INPUT, "%s is no tarball", reading->path);
        if (archive_format(archive) == ARCHIVE_FORMAT_RAW)
            return fail_without_format(reading, error);
        if (!add_member(reading, entry, error))
            return FALSE;
    }

    /* A disk image starts with zeros, as an empty tar archive does. */
    if (!archive_file_count(archive))
        return FAIL(error, ERROR_INPUT, NO_ARCHIVE, reading->path);
    /* libarchive lets a tar archive stop between two members. */
    if (is_tar(archive) &&
        archive_filter_bytes(archive, 0) == archive_read_header_position(archive))
        return fail_as_damaged(reading, "its end mark is missing", error);
    return TRUE;
}

/* Its last member may end in a hole. */
static gboolean finish_spool(Reading *reading, GError **error)
{
    FILE *spool = reading->index->spool;
    return (fflush(spool) == 0 && ftruncate(fileno(spool), reading->spooled) == 0) ||
           fail_to_spool(reading, error);
}

static gboolean read_archive(Reading *reading, GBytes *content, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (!size)
        return FAIL(error, ERROR_INPUT, NO_ARCHIVE, reading->path);
    if (!(reading->index->spool = open_spool()))
        return fail_to_spool(reading, error);
    size_t offset = reading->strict ? 0 : payload_offset(data, size);
    if (archive_read_open_memory(reading->archive, data + offset, size - offset) != ARCHIVE_OK)
        return fail_to_read(reading, error);
    return libarchive_in_utf8(add_members, reading, error) && finish_spool(reading, error);
}

TreeSource *tree_source_archive(const char *label, GBytes *content, gboolean strict, gint64 *spent,
                                GError **error)
{
    g_autofree char *shown = text_printable(label);
    g_autoptr(Archive) archive = libarchive_new_reader(strict);
    Reading reading = {shown, strict, archive, tree_index_new(), .spent = *spent};
    g_autoptr(TreeSource) source = &reading.index->source;
    gboolean whole = read_archive(&reading, content, error);
    *spent += reading.spooled;
    return whole ? g_steal_pointer(&source) : NULL;
}
