#pragma once

#include "engine/log.h"

/* Shows a build's events on stderr: a live last line on a terminal, and plain lines elsewhere. */
typedef struct {
    gboolean live;
    gboolean line_open;
    unsigned last_tenth;
} Progress;

Progress progress_start(void);
void progress_show(Progress *progress, Event event);

/* Leaves the cursor at the start of an empty line. */
void progress_end(Progress *progress);
