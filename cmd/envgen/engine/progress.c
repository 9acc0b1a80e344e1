#include "engine/progress.h"

Progress progress_start(void)
{
    return (Progress){.live = terminal_is_live(stderr)};
}

void progress_end(Progress *progress)
{
    if (progress->line_open)
        terminal_erase();
    progress->line_open = FALSE;
}

/* A step may count several things in turn, each at its own pace. */
static void draw_bar(Progress *progress, Event event)
{
    Count *count = &progress->count;
    gint64 now = g_get_monotonic_time();
    if (event.total != count->total || event.done < count->done) {
        *count = (Count){.first = event.done, .total = event.total};
        progress->counting_since = now;
    }
    count->done = event.done;
    count->elapsed = now - progress->counting_since;

    g_autofree char *bar = terminal_bar(*count);
    terminal_redraw("%-27s %s", event.step, bar);
    progress->line_open = TRUE;
}

static void say_each_tenth(Progress *progress, Event event)
{
    if (event.total < 10 || 10 * event.done / event.total == progress->last_tenth)
        return;
    progress->last_tenth = 10 * event.done / event.total;
    fprintf(stderr, "%-27s %u of %u\n", event.step, event.done, event.total);
}

void progress_show(Progress *progress, Event event)
{
    if (event.kind == EVENT_PROGRESS)
        (progress->live ? draw_bar : say_each_tenth)(progress, event);
    if (event.kind != EVENT_STARTED && event.kind != EVENT_DONE)
        return;
    progress_end(progress);
    progress->count = (Count){0};
    g_autofree char *done = terminal_paint(stderr, COLOUR_GOOD, "done ");
    fprintf(stderr, "%-27s %s%s\n", event.step, event.kind == EVENT_DONE ? done : "", event.text);
}
