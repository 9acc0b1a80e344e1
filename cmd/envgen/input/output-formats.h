#pragma once

#include <glib.h>

/* A further form of the tarball's files, which templates/outputs/NAME.py writes beside it. */
typedef struct {
    const char *name;
    const char *const *endings; /* of the files that it may write, after the tarball's name */
    const char *packages;       /* what its script needs, between spaces; or NULL */
    gboolean is_installed;      /* by a tool of the board's, under the profile's `package` */
} OutputFormat;

extern const char *const output_format_names[];

/* NAME is one of those names. */
const OutputFormat *output_format(const char *name);

/* The endings of all formats' files, such as ".zip". The caller frees them. */
GStrv output_formats_endings(gboolean with_checksums);
