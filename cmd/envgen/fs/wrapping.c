#include "fs/wrapping.h"

#include "base/error.h"
#include "base/text.h"
#include "fs/libarchive.h"

enum { MOST_WRAPPED = 64, BLOCK = 1 << 20 };

static gboolean is_zip(Archive *archive)
{
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

/* ENTRY is the first of the zip. */
static gboolean has_loose_files(Archive *zip, ArchiveEntry *entry)
{
    do {
        const char *name = archive_entry_pathname(entry);
        if (archive_file_count(zip) > MOST_WRAPPED ||
            (name && g_regex_match_simple("(^|/)(bin|etc|lib|usr)/", name, G_REGEX_RAW, 0)))
            return FALSE;
    } while (libarchive_has_header(archive_read_next_header(zip, &entry)));
    return TRUE;
}

static Wrapping look_into(const char *path)
{
    g_autoptr(Archive) archive = libarchive_new_reader(FALSE);
    ArchiveEntry *entry = NULL;
    if (archive_read_open_filename(archive, path, BLOCK) != ARCHIVE_OK)
        return WRAPPING_ARCHIVE;
    /* A disk image may start with zeros, as an empty tar archive does. */
    int status = archive_read_next_header(archive, &entry);
    if (status == ARCHIVE_EOF || archive_format(archive) == ARCHIVE_FORMAT_RAW)
        return archive_filter_count(archive) > 1 ? WRAPPING_FOUND : WRAPPING_NONE;
    return libarchive_has_header(status) && is_zip(archive) && has_loose_files(archive, entry)
               ? WRAPPING_FOUND
               : WRAPPING_ARCHIVE;
}

typedef struct {
    const char *path;
    Wrapping found;
} Looking;

static gboolean look(gpointer data, G_GNUC_UNUSED GError **error)
{
    Looking *looking = data;
    looking->found = look_into(looking->path);
    return TRUE;
}

Wrapping wrapping_of(const char *path)
{
    Looking looking = {path, WRAPPING_NONE};
    libarchive_in_utf8(look, &looking, NULL);
    return looking.found;
}

typedef struct {
    Archive *archive;
    WrappedHandler start;
    BlockHandler take;
    gpointer data;
} Reading;

static gboolean fail_to_read(Archive *archive, GError **error)
{
    const char *reason = archive_error_string(archive);
    g_autofree char *shown = text_printable(reason ? reason : "its data is not valid");
    if (archive_read_has_encrypted_entries(archive) > 0)
        return FAIL(error, ERROR_INPUT, "is encrypted; unpack it, and name what it holds");
    return FAIL(error, ERROR_INPUT, "is cut short or damaged (%s); copy or download it again",
                shown);
}

static gboolean read_files(gpointer data, GError **error)
{
    const Reading *reading = data;
    Archive *archive = reading->archive;
    g_autofree char *block = g_malloc(BLOCK);
    ArchiveEntry *entry = NULL;
    for (int status = 0; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (!libarchive_has_header(status))
            return fail_to_read(archive, error);
        if (archive_entry_filetype(entry) != AE_IFREG)
            continue;
        if (!reading->start(is_zip(archive) ? archive_entry_pathname(entry) : NULL,
                            archive_entry_size(entry), reading->data, error))
            return FALSE;
        for (la_ssize_t size = 0; (size = archive_read_data(archive, block, BLOCK));) {
            if (size < 0)
                return fail_to_read(archive, error);
            if (!reading->take(block, (size_t)size, reading->data, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean wrapping_read(const char *path, WrappedHandler start, BlockHandler take, gpointer data,
                       GError **error)
{
    g_autoptr(Archive) archive = libarchive_new_filtering_reader();
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_raw(archive);
    if (archive_read_open_filename(archive, path, BLOCK) != ARCHIVE_OK)
        return fail_to_read(archive, error);
    return libarchive_in_utf8(read_files, &(Reading){archive, start, take, data}, error);
}
