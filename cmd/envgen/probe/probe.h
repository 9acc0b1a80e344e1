#pragma once

#include "probe/processor.h"

/* A Description of each way to use the SDK or root filesystem at PATH: at least one, or NULL with
 * an error. KNOWN has the partition, and what a device has said. The caller frees them. */
GPtrArray *probe_path(const char *path, Evidence known, GError **error);
