#pragma once

#include "engine/engine.h"
#include "spec/site.h"

typedef struct {
    const char *name;
    const char *pinned; /* the same with a digest, to prefer; may be NULL */
    const Site *site;
    gboolean offline;
    gboolean update; /* pull it again, if it came from a registry */
} BaseRequest;

/* The local image that stands for NAME: itself, or the one that envgen made for it; or NULL. The
 * caller frees it. */
char *base_image_find(const Engine *engine, const char *name);

/* Likewise, after pulling it or, where no registry answers, making it with mmdebstrap. */
char *base_image_provide(const Engine *engine, BaseRequest request, GError **error);
