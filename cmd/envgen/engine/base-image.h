#pragma once

#include "engine/engine.h"

/* Returns the name of a local image that can serve as BASE, which the caller frees: BASE itself,
 * pulled if need be, or else one made with mmdebstrap under a name of envgen's own. It replaces no
 * image, and says on stderr what it does. */
char *base_image_provide(const Engine *engine, const char *base, GError **error);
