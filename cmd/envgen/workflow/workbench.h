#pragma once

#include "provision/provision.h"

/* Runs WORDS in the working folder, as the user, with the plan's toolchain and stack; which it
 * builds first if need be. OUTPUT is the folder of the lock, and of the headers for an editor. */
gboolean workbench_run(const Plan *plan, const char *const *words, const char *output,
                       ProvisionSettings settings, int jobs, GError **error);
