#pragma once

#include "graph/plan.h"

/* After model_add_steps(): for each model's case that has no `expected`, a step reference-NAME. It
 * makes up the inputs that are not given, and records what the format's official runtime gives. */
void reference_add_steps(Plan *plan);
