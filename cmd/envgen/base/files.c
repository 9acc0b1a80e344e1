#include "base/files.h"

#include "base/error.h"
#include "base/leftovers.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { BLOCK_SIZE = 64 * 1024 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* The resource behind a shipped path, or NULL for a path on disk. */
static const char *resource_of(const char *path)
{
    return strncmp(path, SHIPPED "/", strlen(SHIPPED "/")) == 0 ? path + strlen(SHIPPED) : NULL;
}

static gboolean fail_with_errno(GError **error, ErrorCode code, const char *verb, const char *path)
{
    int number = errno;
    return FAIL(error, error_code_for(number, code), "cannot %s %s: %s", verb, path,
                g_strerror(number));
}

static GBytes *fail_over_limit(GError **error, const char *path, size_t limit)
{
    return FAIL_NULL(error, ERROR_INPUT, "%s is over the limit of %zu KiB", path, limit / 1024);
}

/* Reads one byte more than EXPECTED to see the end, and doubles that for a pipe, up to LIMIT. */
static GBytes *read_stream(FILE *file, const char *path, size_t expected, size_t limit,
                           GError **error)
{
    g_autofree char *content = NULL;
    size_t size = 0;
    for (size_t room = expected + 1; size <= limit; room = MIN(room * 2, limit) + 1) {
        char *larger = g_try_realloc(content, room);
        if (!larger) {
            fail_with_errno(error, ERROR_MACHINE, "read", path);
            return NULL;
        }
        content = larger;
        size += fread(content + size, 1, room - size, file);
        if (ferror(file)) {
            fail_with_errno(error, ERROR_INPUT, "read", path);
            return NULL;
        }
        if (size < room) {
            content[size] = '\0';
            return g_bytes_new_take(g_steal_pointer(&content), size);
        }
    }
    return fail_over_limit(error, path, limit);
}

GBytes *file_read(const char *path, size_t limit, GError **error)
{
    const char *resource = resource_of(path);
    if (resource)
        return g_resources_lookup_data(resource, 0, error);

    gboolean piped = g_str_equal(path, STANDARD_INPUT);
    g_autoptr(FILE) opened = piped ? NULL : fopen(path, "rb");
    FILE *file = piped ? stdin : opened;
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0) {
        fail_with_errno(error, ERROR_INPUT, "read", path);
        return NULL;
    }
    guint64 size = S_ISREG(status.st_mode) ? (guint64)status.st_size : 0;
    return size > limit ? fail_over_limit(error, path, limit)
                        : read_stream(file, path, size, limit, error);
}

/* Should it be a FIFO, opening it must not wait for a writer. */
GBytes *file_map(const char *path, GError **error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    g_autoptr(GMappedFile) mapped =
        descriptor < 0 ? NULL : g_mapped_file_new_from_fd(descriptor, FALSE, NULL);
    const char *reason = descriptor < 0 ? g_strerror(errno) : "it cannot be mapped into memory";
    if (descriptor >= 0)
        close(descriptor);
    if (mapped)
        return g_mapped_file_get_bytes(mapped);
    g_autofree char *shown = text_printable(path);
    return FAIL_NULL(error, ERROR_INPUT, "cannot read %s: %s", shown, reason);
}

char *bytes_start(GBytes *bytes, size_t limit)
{
    return g_strndup(bytes_text(bytes), MIN(g_bytes_get_size(bytes), limit));
}

const char *bytes_text(GBytes *bytes)
{
    return g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "";
}

const char *file_template(const char *path)
{
    /* Every step asks for the same few, and finding a resource is slow. */
    static GData *found;
    const char *text = g_datalist_get_data(&found, path);
    if (text)
        return text;

    g_autofree char *resource = g_strconcat("/templates/", path, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, 0, NULL);
    if (!bytes)
        g_error("templates/%s is not compiled in", path);
    text = g_bytes_get_data(bytes, NULL);
    g_datalist_set_data(&found, path, (gpointer)text);
    return text;
}

gboolean file_is_folder(const char *path)
{
    if (!resource_of(path))
        return g_file_test(path, G_FILE_TEST_IS_DIR);
    g_auto(GStrv) children = g_resources_enumerate_children(resource_of(path), 0, NULL);
    return children != NULL;
}

gboolean file_exists(const char *path)
{
    if (!resource_of(path))
        return g_file_test(path, G_FILE_TEST_EXISTS);
    return g_resources_get_info(resource_of(path), 0, NULL, NULL, NULL);
}

gboolean file_is_same(const char *path, const char *other)
{
    GStatBuf first, second;
    return g_stat(path, &first) == 0 && g_stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static GStrv list_on_disk(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries) {
        fail_with_errno(error, ERROR_INPUT, "list", folder);
        return NULL;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const char *name = NULL; (name = g_dir_read_name(entries));) {
        if (name[0] != '.')
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

GStrv file_list(const char *folder, GError **error)
{
    GStrv names = resource_of(folder)
                      ? g_resources_enumerate_children(resource_of(folder), 0, error)
                      : list_on_disk(folder, error);
    if (!names)
        return NULL;
    for (char **name = names; *name; name++)
        g_strdelimit(*name, "/", '\0'); /* a resource folder's name ends in a slash */
    g_qsort_with_data(names, (int)g_strv_length(names), sizeof *names, text_compare_pointed, NULL);
    return names;
}

char *file_resolve(const char *holder, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(holder);
    if (g_str_has_prefix(path, "~/"))
        return g_build_filename(g_get_home_dir(), path + 2, NULL);
    if (g_path_is_absolute(path) || g_str_equal(folder, "."))
        return g_strdup(path);
    return g_build_filename(folder, path, NULL);
}

char *file_in_cache(const char *folder, const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), "envgen", folder, name, NULL);
}

gboolean file_make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           fail_with_errno(error, ERROR_INPUT, "make the folder", path);
}

gboolean file_write(const char *path, const char *data, size_t size, int mode, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!file_make_folder(folder, error))
        return FALSE;
    g_autoptr(GError) problem = NULL;
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, mode,
                                    &problem) ||
           FAIL(error, problem->code == G_FILE_ERROR_NOSPC ? ERROR_MACHINE : ERROR_FAILED, "%s",
                problem->message);
}

gboolean file_write_stream(const char *path, GInputStream *stream, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "wbe");
    for (char block[BLOCK_SIZE]; file;) {
        gssize size = g_input_stream_read(stream, block, sizeof block, NULL, error);
        if (size < 0)
            return FALSE;
        if (fwrite(block, 1, (size_t)size, file) != (size_t)size || fflush(file) != 0)
            break;
        if (!size)
            return TRUE;
    }
    return fail_with_errno(error, ERROR_FAILED, "write", path);
}

gboolean file_move(const char *from, const char *to, GError **error)
{
    return g_rename(from, to) == 0 || fail_with_errno(error, ERROR_FAILED, "move", from);
}

gboolean file_remove(const char *path, GError **error)
{
    return g_unlink(path) == 0 || errno == ENOENT ||
           fail_with_errno(error, ERROR_FAILED, "remove", path);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    g_remove(path);
    return 0;
}

void file_remove_tree(const char *folder)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void remove_leftover(const char *folder, G_GNUC_UNUSED gconstpointer unused)
{
    file_remove_tree(folder);
}

void scratch_folders_clear(void)
{
    leftovers_clear(LEFTOVER_PATH, remove_leftover, NULL);
}

ScratchFolder *scratch_folder_new(const char *parent, GError **error)
{
    scratch_folders_clear();
    g_autofree char *folder = g_build_filename(parent, SCRATCH_PREFIX "XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        fail_with_errno(error, ERROR_MACHINE, "write in", parent);
        return NULL;
    }
    char *path = g_canonicalize_filename(folder, NULL);
    leftover_note(LEFTOVER_PATH, path);
    return path;
}

ScratchFolder *scratch_folder_at(const char *path, GError **error)
{
    file_remove_tree(path);
    return file_make_folder(path, error) ? g_canonicalize_filename(path, NULL) : NULL;
}

ScratchFolder *scratch_folder_for_large_files(GError **error)
{
    g_autofree char *cache = file_in_cache("", "");
    return file_make_folder(cache, error) ? scratch_folder_new(cache, error) : NULL;
}

void scratch_folder_free(ScratchFolder *folder)
{
    file_remove_tree(folder);
    leftover_forget(folder);
    g_free(folder);
}
