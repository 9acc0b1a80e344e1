#pragma once

#include "nightly/summary.h"

/* Appends HTML: a bar for each build that took time, divided by its steps, and their legend. */
void chart_append(GString *page, const json_t *summary);
