#pragma once

#include "plan/plan.h"

/* The plan as a folder of files (path -> GBytes): build-all.sh, the numbered scripts, and theirs.
 */
GTree *render_scripts(const Plan *plan);
