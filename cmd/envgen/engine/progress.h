#pragma once

#include "base/terminal.h"
#include "engine/log.h"

/* Shows a build's events on stderr: on a terminal with a last line that has a bar and the time
 * left in the step, and elsewhere as plain lines. */
typedef struct {
    gboolean live;
    gboolean line_open;
    unsigned last_tenth;
    Count count;
    gint64 counting_since;
} Progress;

Progress progress_start(void);
void progress_show(Progress *progress, Event event);

/* Leaves the cursor at the start of an empty line. */
void progress_end(Progress *progress);
