#pragma once

#include "plan/plan.h"

/* The plan as one self-contained Dockerfile, which the caller frees. */
char *render_dockerfile(const Plan *plan, GError **error);

/* The name of the plan's image, in the few characters that engines allow. The caller frees it. */
char *render_image_name(const Plan *plan);
