#pragma once

#include "base/json.h"

/* How often a runner is started. Times vary more between starts than within one. */
#define TIMING_ROUNDS 3

/* From the LINES of device/timing.sh, which may be any text, a new array with an object for each
 * case and number of threads. docs/reference.md lists its members. */
json_t *timings_read(const char *const *lines);
