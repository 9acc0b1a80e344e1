#pragma once

#include <glib.h>

/* What the user has named. Any member may be NULL. */
typedef struct {
    const char *sdk;
    const char *rootfs;
    const char *partition;
    const char *cpu;
    const char *model;
    const char *on;
} InitRequest;

/* The text of a new profile, which is also written to the new FILE unless that is NULL. The caller
 * frees the text. */
char *init_profile(const char *file, const InitRequest *request, GError **error);
