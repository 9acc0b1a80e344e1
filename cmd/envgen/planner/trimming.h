#pragma once

#include "graph/plan.h"

/* Which of the profile's models a trimmed component is cut to, and in which form it loads them. */

/* No recipe's name has two dashes in a row, so none can take the name of one of these steps. */
#define TRIM_MODELS "--models"
#define TRIM_OPERATORS "--operators"
#define TRIM_CORE "--core"

/* The items of the profile's KEY, `smoke` or `models`, that the component runs. The caller frees
 * the array. */
GPtrArray *trimming_models(const Plan *plan, const Component *component, const char *key);

/* Reports each trimmed component that has no model. */
void trimming_check(const Plan *plan, Diagnostics *diagnostics);

/* The first case of the component's that names the same file as SMOKE_CASE, and so holds it. */
const Node *trimming_first_case(const Plan *plan, const Component *component,
                                const Node *smoke_case);

/* Where the tarball has the case's model in the form that RUNNER loads, or NULL if RUNNER loads it
 * as it is. The caller frees it. */
char *trimming_converted_path(const Plan *plan, const Node *runner, const Node *smoke_case);
