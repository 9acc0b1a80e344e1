/* What the users of libarchive share. They are all in this folder. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

/* A reader with no format yet, and only the filters that start no program. */
Archive *libarchive_new_filtering_reader(void);

Archive *libarchive_new_tar_reader(void);

/* A reader of all that tree_open() takes, or if STRICT of little more than tar. */
Archive *libarchive_new_reader(gboolean strict);

/* Whether STATUS says that a header was read or written. The usual warning is of a name that the
 * locale cannot spell, whose bytes are kept. */
gboolean libarchive_has_header(int status);

/* libarchive gives the names of a zip in the locale's character set, and drops those that do not
 * fit it. So this calls READ in a locale of UTF-8. */
gboolean libarchive_in_utf8(gboolean (*read)(gpointer data, GError **error), gpointer data,
                            GError **error);
