#include "engine/progress.h"

#include <stdio.h>
#include <unistd.h>

Progress progress_start(void)
{
    return (Progress){.live = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0};
}

void progress_end(Progress *progress)
{
    if (progress->line_open)
        fputs("\r\033[K", stderr);
    progress->line_open = FALSE;
}

static void show_count(Progress *progress, Event event)
{
    unsigned tenth = event.total ? 10 * event.done / event.total : 0;
    if (!progress->live && (tenth == progress->last_tenth || event.total < 10))
        return;
    fprintf(stderr, "%-27s %u of %u%s", event.step, event.done, event.total,
            progress->live ? "" : "\n");
    progress->last_tenth = tenth;
    progress->line_open = progress->live;
}

void progress_show(Progress *progress, Event event)
{
    if (event.kind == EVENT_NONE)
        return;
    progress_end(progress);
    if (event.kind == EVENT_PROGRESS)
        show_count(progress, event);
    else
        fprintf(stderr, "%-27s %s%s\n", event.step, event.kind == EVENT_DONE ? "done " : "",
                event.text);
}
