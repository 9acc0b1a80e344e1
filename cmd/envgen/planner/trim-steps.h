#pragma once

#include "graph/plan.h"

/* No recipe's name has two dashes in a row, so none can take the name of one of these steps. */
#define TRIM_MODELS "--models"
#define TRIM_OPERATORS "--operators"
#define TRIM_CORE "--core"

/* Gives STEP, which is the component's TRIM_MODELS, the models and the tools to read them with. */
void trim_give_models(Plan *plan, Step *step, const Component *component);

/* Appends the steps that such a step needs besides the component's own. */
void trim_add_tools(Plan *plan, const Component *component);

/* Appends the step that passes on only the list of operators from MODELS. */
const Step *trim_add_operators(Plan *plan, const Component *component, const Step *models);

/* Makes STEP a trimmed build. It is the core if CORE and OPERATORS are NULL. */
void trim_give_build(Step *step, const Step *core, const Step *operators);
