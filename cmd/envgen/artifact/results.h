#pragma once

#include <glib.h>

/* In the order in which they arrive. */
enum { RESULT_REPORT, RESULT_CHECKSUM, RESULT_TARBALL, RESULT_COUNT };

/* The files that a build of NAME leaves in an output folder. */
typedef struct {
    char *folder;
    GStrv names; /* by RESULT_ */
    char *tarball;
    char *report;
    char *log;
    char *stamp; /* ties those files to the inputs that they were built from */
} Results;

Results *results_new(const char *folder, const char *name);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* Are all the files there, unchanged, and built from INPUTS? */
gboolean results_are_current(const Results *results, const char *inputs);

/* Moves the files into previous/, so that they cannot pass for those of a build that fails. */
gboolean results_retire(const Results *results, GError **error);

/* Moves the files in from SCRATCH, on the same filesystem, and records them as built from INPUTS.
 */
gboolean results_adopt(const Results *results, const char *scratch, const char *inputs,
                       GError **error);
