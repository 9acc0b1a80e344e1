#pragma once

#include "graph/plan.h"

/* Reports a local source that is not there, and a name that a step of envgen's own has. */
void component_check(const Component *component, const Profile *profile, Diagnostics *diagnostics);

/* Appends the steps that download the component and build it, for the host, the board or both. */
void component_add_steps(Plan *plan, const Component *component);

/* Appends the step that builds the component's smoke programs; returns NULL if it has none. */
const Step *component_add_smoke_programs(Plan *plan, const Component *component);

/* Tells STEP to ship COMPONENTS: all of those in the stack, and the runtime files of the others. */
void component_set_shipping(const Plan *plan, Step *step, const GPtrArray *components);
