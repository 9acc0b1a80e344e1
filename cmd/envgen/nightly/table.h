#pragma once

#include "nightly/summary.h"

/* Prints a line for each build, what changed in it, and the counts. */
void table_print(const json_t *summary);

/* The lines under an entry that say how it differs from its baseline. */
void table_print_changes(const json_t *entry);
