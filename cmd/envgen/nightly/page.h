#pragma once

#include "nightly/summary.h"

/* One HTML page, which loads nothing and runs no script. The caller frees it. */
char *page_format(const json_t *summary);
