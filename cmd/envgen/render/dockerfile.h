#pragma once

#include "plan/plan.h"

/* The functions here return a new string, which the caller frees. */

/* The Dockerfile. Local inputs come from the context, or from IMAGES (Input -> name) if given. */
char *render_dockerfile(const Plan *plan, GHashTable *images, GError **error);

/* Its first stages, which install packages and read no local input. */
char *render_tools_dockerfile(const Plan *plan, GError **error);

/* The tag for the plan's image. */
char *render_image_name(const Plan *plan);

/* Where the file NAME of a step's output is in the stages that have it. */
char *render_output_path(const char *step, const char *name);
