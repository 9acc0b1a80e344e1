#pragma once

#include "plan/step.h"

/* The script that runs STEP: the same text in a Dockerfile and in a folder of scripts. */
GBytes *render_step_script(const Step *step);
