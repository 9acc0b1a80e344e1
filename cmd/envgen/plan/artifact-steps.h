#pragma once

#include "plan/plan.h"

/* Appends the steps that pack the built components and test the tarball on the board's files. */
void artifact_add_steps(Plan *plan);
