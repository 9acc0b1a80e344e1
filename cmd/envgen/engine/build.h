#pragma once

#include "engine/engine.h"

typedef struct {
    const Engine *engine;
    const char *dockerfile; /* its text */
    const char *base;       /* a local image */
    const char *tag;
    const char *network; /* NULL for the engine's default */
    int jobs;            /* 0 leaves it to the build */
    const char *log_path;
} Build;

/* Runs the build, showing its progress and keeping its log. Returns the ID of the image, which the
 * caller frees. An error names the step that failed, its first real error and the log. */
char *build_run(const Build *build, GError **error);
