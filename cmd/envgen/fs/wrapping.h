#pragma once

#include "base/files.h"

/* A file that is only the wrapping of others: a compressed one that holds no archive, or a zip of a
 * few files that are no SDK or root filesystem. */

typedef enum { WRAPPING_NONE, WRAPPING_ARCHIVE, WRAPPING_FOUND } Wrapping;

/* WRAPPING_ARCHIVE is for what tree_open() reads, or refuses as damaged. */
Wrapping wrapping_of(const char *path);

/* Starts the next file, whose NAME is NULL unless it is in a zip. SIZE is 0 if it is unknown. */
typedef gboolean (*WrappedHandler)(const char *name, gint64 size, gpointer data, GError **error);

/* Gives each file to START, and then its content to TAKE. */
gboolean wrapping_read(const char *path, WrappedHandler start, BlockHandler take, gpointer data,
                       GError **error);
