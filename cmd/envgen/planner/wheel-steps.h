#pragma once

#include "graph/plan.h"

/* The step that downloads the wheels of the official runtime for FORMAT. It is added if need be. */
const Step *wheels_step(Plan *plan, const char *format);
