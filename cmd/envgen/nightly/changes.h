#pragma once

#include "base/json.h"

/* These add {kind, text, worse} to the array CHANGES, for each thing that someone who looks after
 * a board would want to know. */

/* The kinds that can be for the worse. */
extern const char *const worsening_kinds[];

/* From what artifact_diff() returned. */
void changes_of_tarball(json_t *changes, const json_t *difference);

/* From the smoke cases of two reports. */
void changes_of_results(json_t *changes, const json_t *before, const json_t *after);
