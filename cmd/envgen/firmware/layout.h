#pragma once

#include <glib.h>

/* A run of bytes in a file. */
typedef struct {
    const char *path;
    gint64 offset;
    gint64 size;
} Region;

typedef struct {
    int number;
    char *label; /* or NULL */
    Region region;
} Partition;

/* What a region holds, as its first bytes and libblkid say. */
typedef struct {
    char *type;  /* of its filesystem, or else of its partition table; or NULL */
    char *label; /* of the filesystem, or NULL */
    GArray *partitions;
} Layout;

/* The type of a GPT that does not fit its file, of which only the protective MBR can be read. */
#define LAYOUT_BROKEN_GPT "PMBR"

Layout layout_read(Region region);
void layout_clear(Layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)
