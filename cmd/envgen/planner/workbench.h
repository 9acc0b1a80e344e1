#pragma once

#include "graph/plan.h"

#define WORKBENCH "host-workbench"

/* Appends the components' steps, and then the step WORKBENCH, in whose system a user compiles
 * against them. Those whose local source is in FOLDER or holds it are the user's to compile, and
 * are left out with all that need them. */
void workbench_add_steps(Plan *plan, const char *folder);
