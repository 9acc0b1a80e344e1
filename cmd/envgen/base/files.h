#pragma once

#include <gio/gio.h>

/* Paths under this folder name the files that are compiled in. */
#define SHIPPED "<envgen>"
#define STANDARD_INPUT "<stdin>"

/* Takes a part of some content. */
typedef gboolean (*BlockHandler)(const void *block, size_t size, gpointer data, GError **error);

/* Reads a file of at most LIMIT bytes. A NUL follows the bytes, uncounted. */
GBytes *file_read(const char *path, size_t limit, GError **error);

/* A file of any size, mapped and not copied. No NUL follows it. */
GBytes *file_map(const char *path, GError **error);

/* What file_read() returned, as a string; GLib may give NULL for no bytes. */
const char *bytes_text(GBytes *bytes);

/* At most the first LIMIT of any bytes, as a new string. */
char *bytes_start(GBytes *bytes, size_t limit);

/* The text of templates/PATH, which must exist. It lasts for the life of the program. */
const char *file_template(const char *path);

gboolean file_is_folder(const char *path);
gboolean file_exists(const char *path);
gboolean file_is_same(const char *path, const char *other);

/* The sorted names in a folder, without hidden files. The caller frees them. */
GStrv file_list(const char *folder, GError **error);

/* PATH as written in the file HOLDER: a relative path starts at that file's folder, and ~/ at the
 * user's home. */
char *file_resolve(const char *holder, const char *path);

/* The path of FOLDER/NAME in envgen's cache folder. Either may be "". The caller frees it. */
char *file_in_cache(const char *folder, const char *name);

/* Makes a folder and its parents. */
gboolean file_make_folder(const char *path, GError **error);

/* Writes to a temporary name and renames, making the folders on the way. */
gboolean file_write(const char *path, const char *data, size_t size, int mode, GError **error);

/* Writes what STREAM gives, in place. */
gboolean file_write_stream(const char *path, GInputStream *stream, GError **error);

gboolean file_move(const char *from, const char *to, GError **error);

/* A file that is not there is no error. */
gboolean file_remove(const char *path, GError **error);

/* Removes as much of a folder as it can. */
void file_remove_tree(const char *folder);

/* Starts the names of envgen's temporary files and folders. */
#define SCRATCH_PREFIX ".envgen-"

/* The path of a folder that goes away, with all that is in it, when the variable does. */
typedef char ScratchFolder;
ScratchFolder *scratch_folder_new(const char *parent, GError **error);
ScratchFolder *scratch_folder_at(const char *path, GError **error); /* in place of an older one */
ScratchFolder *scratch_folder_for_large_files(GError **error); /* not in /tmp, which can be RAM */
void scratch_folder_free(ScratchFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScratchFolder, scratch_folder_free)

/* Removes the scratch folders of envgens that were killed. Making a new one does so too. */
void scratch_folders_clear(void);
