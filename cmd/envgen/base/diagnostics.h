#pragma once

#include <glib.h>

/* A place in the user's input. The file name is interned; lines and columns count from 1. */
typedef struct {
    const char *file;
    unsigned line;
    unsigned column;
} Location;

/* The mistakes found so far, so that one run can report all of them. */
typedef struct Diagnostics Diagnostics;

Diagnostics *diagnostics_new(void);
Diagnostics *diagnostics_copy(const Diagnostics *diagnostics);
void diagnostics_free(Diagnostics *diagnostics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostics, diagnostics_free)

/* Records a mistake. The message says what is wrong and, after a semicolon, what to do. */
void diagnose(Diagnostics *diagnostics, Location at, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* How often diagnose() was called: compare before and after, to learn whether a part was good. */
unsigned diagnostics_count(const Diagnostics *diagnostics);

/* Succeeds if there is no mistake. Otherwise fails with ERROR_INPUT: HEADLINE, then the mistakes.
 */
gboolean diagnostics_pass(Diagnostics *diagnostics, const char *headline, GError **error);

/* One line for each distinct mistake, in the order of files and lines. The caller frees it. */
char *diagnostics_format(Diagnostics *diagnostics);
