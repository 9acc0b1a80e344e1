#pragma once

#include "plan/stack.h"

/* Gives each component its release: the one that the profile names, or else the first that works
 * with the releases of the components after it. */
void versions_choose(GPtrArray *components, Diagnostics *diagnostics);
