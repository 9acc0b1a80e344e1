#pragma once

#include "probe/choice.h"

/* A profile for what was chosen, as YAML that the caller frees. SDK and ROOTFS are the paths to
 * write, and NAME replaces the file's; each may be NULL. */
char *new_profile_text(const Choice *choice, const char *sdk, const char *rootfs, const char *name,
                       GError **error);
