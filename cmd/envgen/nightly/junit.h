#pragma once

#include "nightly/summary.h"

/* A suite for each build, with a case for each check and each smoke case. The caller frees it. */
char *junit_format(const json_t *summary);
