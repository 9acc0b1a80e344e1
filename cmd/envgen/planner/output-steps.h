#pragma once

#include "graph/plan.h"

/* The system that has the tools for the profile's outputs, or else OTHERWISE. */
const Step *outputs_add_system(Plan *plan, const Step *otherwise);

/* Has the step PACKAGE write those outputs too. */
void outputs_give(const Plan *plan, Step *package);
