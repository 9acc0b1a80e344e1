#pragma once

#include "graph/plan.h"

/* The step that downloads the wheels of the official runtime for FORMAT. It is added if need be. */
const Step *wheels_step(Plan *plan, const char *format);

/* The step NAME, which downloads the wheels that TEMPLATE lists. A lock says WHOSE they are. */
const Step *wheels_add(Plan *plan, const char *name, const char *template, const char *what,
                       const char *whose);
