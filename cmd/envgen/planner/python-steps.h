#pragma once

#include "graph/plan.h"

/* Reports what keeps the profile's wheels from being built, or its scripts from running. */
void python_check(const Plan *plan, Diagnostics *diagnostics);

/* These do nothing where there is no wheel to build. This one appends the component's downloads. */
void python_add_downloads(Plan *plan, const Component *component);

/* Gives STEP, which builds the component, those downloads and the helpers for wheels. A trimmed
 * core gets only the helpers. */
void python_give(const Plan *plan, Step *step, const Component *component, gboolean is_core);

/* Appends `wheelhouse`, whose share/ the tarball gets, and `unpacked`, whose share/ only the smoke
 * test gets. */
void python_add_steps(Plan *plan);

/* Where the self-test looks for the script of a case, and for each of its `files` in turn. The
 * caller frees them. */
GStrv python_case_paths(const Node *smoke_case);
