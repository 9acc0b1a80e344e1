#pragma once

#include "provision/build.h"

/* Builds up to the stage TARGET, or with NULL all of it under the plan's tag, showing its progress
 * and adding to the log. Returns a name that the image has as long as BUILD lasts, which the caller
 * frees. An error names the step that failed, its first real error and the log. */
char *build_image(const Build *build, const char *target, GError **error);

/* Likewise, and then copies the files PATHS from that stage into FOLDER. */
gboolean build_run(const Build *build, const char *target, const char *const *paths,
                   const char *folder, GError **error);

/* Starts the build, and leaves the system of its last step as the image NAME. */
gboolean build_last_stage_as(const Build *build, const char *name, GError **error);

/* In envgen's cache, for the plans of plan_board(). */
#define BOARD_LOG "board.log"

/* Runs such a plan, and returns the tarball that its last step leaves in the folder SCRATCH. The
 * caller frees the path. */
char *build_board_files(Provision *provision, const char *scratch, GError **error);
