#pragma once

#include "device/facts.h"

/* Surveys the device TARGET, and writes its libraries to the new file PATH. */
DeviceFacts *device_copy(const char *target, const char *path, GError **error);
