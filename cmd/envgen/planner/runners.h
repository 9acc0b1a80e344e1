#pragma once

#include "graph/plan.h"

/* The stack's runners that read FORMAT and are among BACKENDS, a list or one text; NULL stands
 * for all. The caller frees the array. */
GPtrArray *runners_choose(const Plan *plan, const char *format, const Node *backends);

/* For each recipe that has one of those runners, the text of its list of operators. */
Node *runners_operators(const Plan *plan, const char *format, const Node *backends);

/* The name by which reports know a runner. */
const char *runner_name(const Node *runner);

/* Reports each of the profile's cases that the stack cannot run, with what would change that. */
void runners_check(const Plan *plan, Diagnostics *diagnostics);
