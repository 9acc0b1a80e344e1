#pragma once

#include "probe/description.h"

/* A Description of each way to use the SDK or root filesystem at PATH: at least one, or NULL with
 * an error. PARTITION is as for firmware_locate(). The caller frees them. */
GPtrArray *probe_path(const char *path, const char *partition, GError **error);
