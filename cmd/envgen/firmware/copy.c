#include "firmware/copy.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MOST_GIBIBYTES = 256, SPARE_ROOM = 64 << 20, BLOCK = 1 << 20, HOLE = 1 << 16 };

gboolean copy_lacks_room(int descriptor)
{
    struct statvfs disk;
    return fstatvfs(descriptor, &disk) == 0 && disk.f_blocks &&
           disk.f_bavail * disk.f_frsize < SPARE_ROOM;
}

gboolean copy_check_size(gint64 size, GError **error)
{
    return size <= (gint64)MOST_GIBIBYTES << 30 ||
           FAIL(error, ERROR_INPUT,
                "is over the limit of %d GiB unpacked; copy its files, and name the folder",
                MOST_GIBIBYTES);
}

gboolean copy_fail(int number, GError **error)
{
    return FAIL(error, ERROR_MACHINE,
                "cannot be unpacked in %s: %s; set XDG_CACHE_HOME to a folder with room",
                g_get_user_cache_dir(), g_strerror(number));
}

gboolean copy_start(Copy *copy, const char *path, gint64 size, GError **error)
{
    copy_clear(copy);
    copy->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return copy->descriptor < 0 ? copy_fail(errno, error) : copy_check_size(size, error);
}

gboolean copy_add(Copy *copy, const void *block, size_t size, GError **error)
{
    static const char zeros[HOLE];
    if (copy_lacks_room(copy->descriptor))
        return copy_fail(ENOSPC, error);
    for (size_t done = 0; done < size; done += HOLE) {
        const char *part = (const char *)block + done;
        size_t length = MIN(size - done, HOLE);
        errno = ENOSPC; /* for a short write, which sets none */
        if (memcmp(part, zeros, length) != 0 &&
            pwrite(copy->descriptor, part, length, copy->size) != (ssize_t)length)
            return copy_fail(errno, error);
        copy->size += (gint64)length;
    }
    return copy_check_size(copy->size, error) &&
           (ftruncate(copy->descriptor, copy->size) == 0 || copy_fail(errno, error));
}

void copy_clear(Copy *copy)
{
    if (copy->descriptor >= 0)
        close(copy->descriptor);
    *copy = (Copy)COPY_INIT;
}

gboolean copy_region(Region region, const char *path, GError **error)
{
    g_auto(Copy) copy = COPY_INIT;
    g_autofree char *block = g_malloc(BLOCK);
    int source = open(region.path, O_RDONLY | O_CLOEXEC);
    gboolean copied = copy_start(&copy, path, region.size, error);
    while (copied && copy.size < region.size) {
        ssize_t size = pread(source, block, (size_t)MIN(region.size - copy.size, BLOCK),
                             region.offset + copy.size);
        copied = size > 0 ? copy_add(&copy, block, (size_t)size, error)
                          : FAIL(error, ERROR_INPUT, "cannot be read: %s", g_strerror(errno));
    }
    close(source);
    return copied;
}
