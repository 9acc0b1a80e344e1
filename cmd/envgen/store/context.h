#pragma once

#include "store/input.h"

/* Streams a tar to the descriptor: Dockerfile, then each Input as inputs/NAME (a folder, or a
 * file). Equal inputs give equal bytes. A missing input fails before the first byte; any later
 * failure leaves a stream that no engine accepts. */
gboolean context_write(int descriptor, const char *dockerfile, const GPtrArray *inputs,
                       GError **error);
