#pragma once

#include "engine/image-list.h"

/* With all of its layers, shared or not. */
guint64 image_size(const Image *image);

/* What removing all of envgen's images would free: each layer once, and none that another has. */
guint64 images_own_size(const GPtrArray *images);

/* The least recently used of envgen's images on which no other is built, or NULL. */
Image *images_next_to_go(const GPtrArray *images);

/* Removes one of those, never by force, and marks it as removed or as kept. */
gboolean image_remove(const Engine *engine, Image *image, GError **error);
