/* libext2fs, and not debugfs: that follows names out of its folder, pads files that lie in their
 * inodes, and writes holes and hard links out in full. */
#include "firmware/ext.h"

#include "base/error.h"
#include "firmware/copy.h"

#include <errno.h>
#include <ext2fs/ext2fs.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 20 };

typedef struct {
    ext2_filsys filesystem;
    GHashTable *paths; /* the first of each inode */
    char *block;
    gint64 total;
    const char *folder; /* that is being filled */
    GError *error;
} Walk;

static gboolean fail_as_damaged(const char *reason, GError **error)
{
    return FAIL(error, ERROR_INPUT, "is cut short or damaged (%s); copy or download it again",
                reason);
}

static gboolean check_read(Walk *walk, errcode_t code)
{
    return !walk->error && (!code || fail_as_damaged(error_message(code), &walk->error));
}

static gboolean check_write(Walk *walk, int result)
{
    return result == 0 || copy_fail(errno, &walk->error);
}

/* Reads the next part of FILE into the walk's block, and returns its size. A file that lies in its
 * inode has zeros past that. */
static unsigned read_block(Walk *walk, ext2_file_t file, gint64 left)
{
    unsigned wanted = MIN(left, BLOCK), size = 0;
    if (!check_read(walk, ext2fs_file_read(file, walk->block, wanted, &size)))
        return 0;
    if (size < wanted)
        memset(walk->block + size, 0, wanted - size);
    return wanted;
}

static gboolean copy_file(Walk *walk, ext2_file_t file, gint64 size, const char *path)
{
    g_auto(Copy) copy = COPY_INIT;
    gboolean copied = copy_start(&copy, path, size, &walk->error) &&
                      copy_check_size(walk->total += size, &walk->error);
    while (copied && copy.size < size) {
        unsigned length = read_block(walk, file, size - copy.size);
        copied = length && copy_add(&copy, walk->block, length, &walk->error);
    }
    return copied;
}

static gboolean copy_link(Walk *walk, ext2_file_t file, struct ext2_inode *inode, const char *path)
{
    unsigned size = MIN(inode->i_size, PATH_MAX);
    const char *text = (const char *)inode->i_block;
    if (!ext2fs_is_fast_symlink(inode)) {
        size = read_block(walk, file, size);
        text = walk->block;
    }
    g_autofree char *target = g_strndup(text, size);
    return !walk->error && check_write(walk, symlink(target, path));
}

static gboolean copy_content(Walk *walk, ext2_ino_t number, struct ext2_inode *inode,
                             const char *path)
{
    ext2_file_t file = NULL;
    if (!check_read(walk, ext2fs_file_open(walk->filesystem, number, 0, &file)))
        return FALSE;
    gboolean copied =
        LINUX_S_ISLNK(inode->i_mode)
            ? copy_link(walk, file, inode, path)
            : copy_file(walk, file, (gint64)MIN(EXT2_I_SIZE(inode), G_MAXINT64), path);
    ext2fs_file_close(file);
    return copied;
}

static gboolean copy_folder(Walk *walk, ext2_ino_t number, const char *path);

static gboolean copy_inode(Walk *walk, ext2_ino_t number, const char *path)
{
    struct ext2_inode inode;
    if (!check_read(walk, ext2fs_read_inode(walk->filesystem, number, &inode)))
        return FALSE;
    gboolean is_folder = LINUX_S_ISDIR(inode.i_mode);
    if (!is_folder && !LINUX_S_ISREG(inode.i_mode) && !LINUX_S_ISLNK(inode.i_mode))
        return TRUE;
    if (inode.i_flags & EXT4_ENCRYPT_FL)
        return TRUE; /* Such a folder holds a user's data, and nothing that a program loads. */
    const char *first = g_hash_table_lookup(walk->paths, GUINT_TO_POINTER(number));
    if (first && is_folder)
        return fail_as_damaged("a folder has two names", &walk->error);
    if (first)
        return check_write(walk, linkat(AT_FDCWD, first, AT_FDCWD, path, 0));
    g_hash_table_insert(walk->paths, GUINT_TO_POINTER(number), g_strdup(path));

    const struct timespec times[2] = {{inode.i_mtime, 0}, {inode.i_mtime, 0}};
    return (is_folder ? check_write(walk, mkdir(path, 0700)) && copy_folder(walk, number, path)
                      : copy_content(walk, number, &inode, path)) &&
           (LINUX_S_ISLNK(inode.i_mode) ||
            check_write(walk, chmod(path, (inode.i_mode & 0777) | (is_folder ? 0700 : 0600)))) &&
           check_write(walk, utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW));
}

static int copy_entry(struct ext2_dir_entry *entry, G_GNUC_UNUSED int offset,
                      G_GNUC_UNUSED int size, G_GNUC_UNUSED char *buffer, void *data)
{
    Walk *walk = data;
    g_autofree char *name = g_strndup(entry->name, ext2fs_dirent_name_len(entry));
    g_autofree char *path = g_strjoin("/", walk->folder, name, NULL);
    if (g_str_equal(name, ".") || g_str_equal(name, ".."))
        return 0;
    struct stat ignored;
    if (!*name || strchr(name, '/') || lstat(path, &ignored) == 0)
        fail_as_damaged("a name is empty, repeated or has a slash", &walk->error);
    else
        copy_inode(walk, entry->inode, path);
    return walk->error ? DIRENT_ABORT : 0;
}

/* The longest path that the system takes also limits the depth. */
static gboolean copy_folder(Walk *walk, ext2_ino_t number, const char *path)
{
    const char *parent = walk->folder;
    walk->folder = path;
    errcode_t code = ext2fs_dir_iterate(walk->filesystem, number, 0, NULL, copy_entry, walk);
    walk->folder = parent;
    return check_read(walk, code);
}

gboolean ext_unpack(Region region, const char *folder, GError **error)
{
    initialize_ext2_error_table();
    g_autofree char *options = g_strdup_printf("offset=%" G_GINT64_FORMAT, region.offset);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree char *block = g_malloc(BLOCK);
    Walk walk = {.paths = paths, .block = block};
    if (check_read(&walk, ext2fs_open2(region.path, options, EXT2_FLAG_64BITS, 0, 0,
                                       unix_io_manager, &walk.filesystem))) {
        if (ext2fs_blocks_count(walk.filesystem->super) >
            (guint64)region.size / walk.filesystem->blocksize)
            fail_as_damaged("its filesystem does not fit it", &walk.error);
        else
            copy_folder(&walk, EXT2_ROOT_INO, folder);
        ext2fs_close_free(&walk.filesystem);
    }
    if (walk.error)
        g_propagate_error(error, walk.error);
    return !walk.error;
}
