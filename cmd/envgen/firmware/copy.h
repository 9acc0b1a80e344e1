#pragma once

#include "firmware/layout.h"

/* Writing an image out of its wrapping or its disk. Zeros become holes, and nothing is written past
 * the limit or into the last of a disk's room. Messages are words to follow the image's name. */

typedef struct {
    int descriptor;
    gint64 size;
} Copy;

#define COPY_INIT                                                                                  \
    {                                                                                              \
        -1, 0                                                                                      \
    }

/* Ends any earlier file, and starts one at PATH that will have SIZE bytes, if that is known. */
gboolean copy_start(Copy *copy, const char *path, gint64 size, GError **error);
gboolean copy_add(Copy *copy, const void *block, size_t size, GError **error);
void copy_clear(Copy *copy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, copy_clear)

gboolean copy_region(Region region, const char *path, GError **error);

/* Whether nothing more should be written to the disk of that open file or folder. */
gboolean copy_lacks_room(int descriptor);

gboolean copy_check_size(gint64 size, GError **error);

/* Fails for the errno NUMBER of something that was to be written. */
gboolean copy_fail(int number, GError **error);
