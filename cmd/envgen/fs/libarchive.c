#include "fs/libarchive.h"

#include <locale.h>

Archive *libarchive_new_filtering_reader(void)
{
    static const int filters[] = {
        ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_COMPRESS, ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_LZ4,
        ARCHIVE_FILTER_LZIP,  ARCHIVE_FILTER_LZMA,     ARCHIVE_FILTER_XZ,   ARCHIVE_FILTER_ZSTD,
    };
    Archive *archive = archive_read_new();
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++)
        archive_read_support_filter_by_code(archive, filters[i]);
    return archive;
}

Archive *libarchive_new_tar_reader(void)
{
    Archive *archive = libarchive_new_filtering_reader();
    archive_read_support_format_tar(archive);
    return archive;
}

/* What bsdtar unpacks in a build; but not "all", since some filters start programs, and mtree reads
 * this machine's files. Raw matches whatever is no archive. */
Archive *libarchive_new_reader(gboolean strict)
{
    static const int other_formats[] = {
        ARCHIVE_FORMAT_7ZIP, ARCHIVE_FORMAT_CAB, ARCHIVE_FORMAT_CPIO,   ARCHIVE_FORMAT_ISO9660,
        ARCHIVE_FORMAT_LHA,  ARCHIVE_FORMAT_RAR, ARCHIVE_FORMAT_RAR_V5, ARCHIVE_FORMAT_XAR,
    };
    Archive *archive = libarchive_new_tar_reader();
    for (size_t i = 0; !strict && i < G_N_ELEMENTS(other_formats); i++)
        archive_read_support_format_by_code(archive, other_formats[i]);
    if (!strict)
        archive_read_support_filter_rpm(archive);
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_raw(archive);
    return archive;
}

gboolean libarchive_has_header(int status)
{
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

gboolean libarchive_in_utf8(gboolean (*read)(gpointer data, GError **error), gpointer data,
                            GError **error)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    gboolean succeeded = read(data, error);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return succeeded;
}
