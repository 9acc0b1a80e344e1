#pragma once

#include "fs/tree.h"

/* The folder of envgen's cache that has a folder for each unpacked image. */
#define FIRMWARE_CACHE "firmware"

/* A path from which tree_open() reads the root filesystem in PATH. That is PATH itself unless it is
 * a firmware image, which is unpacked into the cache once. PARTITION is a number or a name, or NULL
 * to find the root. The caller frees the path. */
char *firmware_locate(const char *path, const char *partition, GError **error);

/* The tree of that path. */
Tree *firmware_open(const char *path, const char *partition, GError **error);
