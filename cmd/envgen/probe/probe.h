#pragma once

#include "probe/description.h"

/* A Description of each way to use the SDK or root filesystem at PATH: at least one, or NULL with
 * an error. The caller frees them. */
GPtrArray *probe_path(const char *path, GError **error);
