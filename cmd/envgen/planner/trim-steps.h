#pragma once

#include "planner/trimming.h"

/* Gives STEP, which is the component's TRIM_MODELS, the models and the tools to read them with. */
void trim_give_models(Plan *plan, Step *step, const Component *component);

/* Appends the steps that such a step needs besides the component's own. */
void trim_add_tools(Plan *plan, const Component *component);

/* Appends the step that passes on only the list of operators from MODELS. */
const Step *trim_add_operators(Plan *plan, const Component *component, const Step *models);

/* Makes STEP a trimmed build. It is the core if CORE and OPERATORS are NULL. */
void trim_give_build(Step *step, const Step *core, const Step *operators);
