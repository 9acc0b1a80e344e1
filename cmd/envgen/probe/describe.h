/* The parts that `envgen probe` and `envgen init` both write. Paths are as they should appear. */
#pragma once

#include "probe/processor.h"

/* Says what the SDK is and, if envgen can build with it, sets the toolchain's keys. */
void describe_sdk(const Sdk *sdk, const char *path, Description *description);

/* Says what the root filesystem is. */
void describe_rootfs(const System *system, Description *description);

/* Sets the board's keys. ROOTFS_PATH is NULL if the evidence has no root filesystem. */
gboolean describe_board(const Evidence *evidence, const char *rootfs_path, Description *description,
                        GError **error);

/* Fails with a heading, and a line for each of SDKS: what it is for, or why it is of no use. */
gboolean fail_listing_sdks(const GPtrArray *sdks, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
