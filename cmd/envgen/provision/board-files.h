#pragma once

#include "base/files.h"
#include "provision/provision.h"

/* Runs a plan of plan_board(), and returns the tarball that its last step leaves. That lies in the
 * folder SCRATCH; the caller frees the path. */
char *board_files_fetch(const Plan *plan, ProvisionSettings settings, const char *scratch,
                        GError **error);

/* Likewise a root filesystem, which may be a folder. Local files are read where they are, and take
 * no engine; for others it makes *SCRATCH. A system whose files cannot be had gets that, empty. */
char *board_files_rootfs(const Plan *plan, ProvisionSettings settings, ScratchFolder **scratch,
                         GError **error);

/* A name for an image of PLAN, after all that goes into it, so that a second run has nothing to
 * solve or build. UNLOCKED is a digest of the inputs that no lock pins. The caller frees it. */
char *board_files_image_name(const Plan *plan, const char *unlocked, ProvisionSettings settings,
                             GError **error);

/* Runs the plan, and leaves the system of its last step as the image NAME. */
gboolean board_files_make_image(const Plan *plan, ProvisionSettings settings, const char *name,
                                GError **error);
