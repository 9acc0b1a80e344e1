#pragma once

#include <glib.h>

/* What an image holds at the end of its wrappings, partitions and volumes. */
typedef struct {
    /* What `partition` may call it: the numbers, labels and names on the way to it. */
    GPtrArray *names;
    char *type;  /* such as ext4 or vfat, or other words for what is there */
    char *files; /* the folder or the archive that it was unpacked to, or NULL */
} Part;

/* Whether PATH has such parts, and is not simply a folder, an archive or any other file. */
gboolean parts_exist(const char *path);

/* Finds the parts of the image PATH, and unpacks those that are called WANTED, or else all, in the
 * folder SCRATCH. Messages are words to follow the image's name. */
GPtrArray *parts_unpack(const char *path, const char *wanted, const char *scratch, GError **error);

/* Such as "partition 2, rootfs (ext4)". The caller frees it. */
char *part_describe(const Part *part);
