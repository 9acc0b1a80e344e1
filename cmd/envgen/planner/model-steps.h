#pragma once

#include "graph/plan.h"

/* Reports each recipe that has the name of a step which the profile's models need. */
void model_check_step_names(const Plan *plan, Diagnostics *diagnostics);

/* Appends the step that gathers the files of the profile's smoke cases, if it has any. */
void model_add_steps(Plan *plan);

/* Makes PACKAGE need that step and the others whose share/ it ships, and names them in MODELS. */
void model_give_package(const Plan *plan, Step *package);

/* Gives STEP the file or folder at PATH, as the local input OWNER.ROLE unless it is one already,
 * and makes PATH say where the step finds it. */
void model_give_in_place(Plan *plan, Step *step, const char *owner, const char *role, Node *path);

/* Records that the tarball has that input at PLACE, unless it has it elsewhere already. */
void model_note_shipped(const Plan *plan, const Node *path, const char *place);

/* Names all of those in the step's variable INPUTS, for features/wheels/wheels.sh. */
void model_list_inputs(Step *step);

/* The local input that PATH has become, or NULL. */
const Input *model_input(const Plan *plan, const Node *path);
