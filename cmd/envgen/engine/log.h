#pragma once

#include <glib.h>

/* Follows an engine's output, in which each step announces itself, and which BuildKit mixes. */
typedef struct BuildLog BuildLog;

typedef enum { EVENT_NONE, EVENT_STARTED, EVENT_PROGRESS, EVENT_DONE } EventKind;

/* What a line said. The strings last until the next line is read. */
typedef struct {
    EventKind kind;
    const char *step;
    const char *text; /* the purpose of a step that started; the time that a done one took */
    unsigned done;
    unsigned total;
} Event;

BuildLog *build_log_new(void);
void build_log_free(BuildLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildLog, build_log_free)

Event build_log_read(BuildLog *log, const char *line);

/* The step that failed or did not end, or NULL. */
const char *build_log_failed_step(const BuildLog *log);

/* Why the build failed: the step, its first real error, and the cause and fix if it is a known
 * one. The caller frees it. */
char *build_log_explain(const BuildLog *log);

/* The container in which Docker's legacy builder runs the current instruction, or NULL. */
const char *build_log_container(const BuildLog *log);
