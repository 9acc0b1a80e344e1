#pragma once

#include "nightly/summary.h"

/* Prints a line for each build, what changed in it, and the counts. */
void table_print(const json_t *summary);
