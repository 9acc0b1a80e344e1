#include "store/meter.h"

#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
#define LIVE_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define PLAIN_INTERVAL (30 * G_TIME_SPAN_SECOND)

static const char *files(unsigned count)
{
    return count == 1 ? "file" : "files";
}

Meter meter_start(unsigned total)
{
    Meter meter = {.live = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
                   .total = total,
                   .last_shown = g_get_monotonic_time()};
    if (!meter.live)
        fprintf(stderr, "Fetching %u %s\n", total, files(total));
    return meter;
}

static void print_count(const Meter *meter, unsigned done, guint64 bytes, const char *ending)
{
    fprintf(stderr, "%sFetched %u of %u %s, %.1f MB%s", meter->live ? CLEAR_LINE : "", done,
            meter->total, files(meter->total), (double)bytes / 1e6, ending);
}

void meter_show(Meter *meter, unsigned done, guint64 bytes)
{
    gint64 now = g_get_monotonic_time();
    if (now - meter->last_shown < (meter->live ? LIVE_INTERVAL : PLAIN_INTERVAL))
        return;
    meter->last_shown = now;
    print_count(meter, done, bytes, meter->live ? "" : "\n");
}

void meter_end(const Meter *meter, unsigned done, guint64 bytes)
{
    print_count(meter, done, bytes, "\n");
}

void meter_say(const Meter *meter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s%s\n", meter->live ? CLEAR_LINE : "", line);
}
