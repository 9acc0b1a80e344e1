#pragma once

#include <glib.h>

/* What an input leaves behind without being told to. */
typedef enum {
    FILTER_NONE,
    FILTER_SOURCE, /* what git or .dockerignore ignores, and what envgen has written */
    FILTER_ROOTFS, /* accounts, keys and state; an archive is seen as the folder that it holds */
    FILTER_UNPACK, /* nothing; but an archive is seen as a folder, so that excludes apply at once */
} InputFilter;

/* Their names in records, in that order. */
#define INPUT_FILTERS "none", "source", "rootfs", "unpack"

/* Something on this machine that a build reads: an SDK, a root filesystem, a model. */
typedef struct {
    char *name;
    char *path;      /* a folder or one file, or a link to one */
    GBytes *content; /* of a file that is only in memory, which PATH then describes; or NULL */
    GStrv excludes;  /* globs from the folder's top, in which * also matches /; may be NULL */
    GStrv includes;  /* likewise, what is taken in spite of the filter */
    GStrv ignores;   /* paths that the filter leaves out besides its own; may be NULL */
    InputFilter filter;
    char *partition;   /* of a root filesystem in a firmware image; NULL has it found */
    GStrv outputs;     /* the real paths that this run of envgen writes to; may be NULL */
    char *shipped_at;  /* where the tarball has this very file, as plain data; or NULL */
    gboolean withheld; /* from sealed contexts */
    gboolean unlocked; /* it is under test or secret, and no part of what a lock pins */
} Input;

void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)
