#pragma once

#include "engine/engine.h"
#include "plan/plan.h"

/* What the command line can say about how a plan is built. */
typedef struct {
    const char *engine;  /* NULL for the first that works */
    const char *network; /* NULL for the engine's default */
    int jobs;            /* 0 leaves it to the build */
    const char *log_path;
} BuildSettings;

/* A plan that is ready to run: its engine works and has the base image. */
typedef struct {
    const Plan *plan;
    BuildSettings settings;
    const Engine *engine;
    char *base;         /* a local image */
    GHashTable *images; /* Input -> the name of its image */
    char *dockerfile;   /* its text */
} Build;

/* From here on a signal stops the engine; see process_catch_signals(). */
Build *build_new(const Plan *plan, BuildSettings settings, GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* Text that changes whenever the result can. The caller frees it. */
char *build_fingerprint(const Build *build);

/* Empties the log, and gives the engine the local inputs. */
gboolean build_start(const Build *build, GError **error);

/* Builds up to the stage TARGET, or with NULL all of it under the plan's tag, showing its progress
 * and adding to the log. Then copies the files PATHS from that stage into FOLDER. An error names
 * the step that failed, its first real error and the log. */
gboolean build_run(const Build *build, const char *target, const char *const *paths,
                   const char *folder, GError **error);
