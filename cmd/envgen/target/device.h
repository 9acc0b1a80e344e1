#pragma once

#include "device/facts.h"
#include "target/target.h"

/* The machine that FACTS describe. Both must outlast it. */
Target *device_target_new(Remote *remote, const DeviceFacts *facts);

/* Times the models of the artifact that this TARGET was given; see timings_read(). */
json_t *device_time_models(Target *target, GError **error);
