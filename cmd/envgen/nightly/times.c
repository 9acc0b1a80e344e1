#include "nightly/times.h"

#include "base/error.h"
#include "base/text.h"
#include "nightly/markup.h"

/* A difference counts if every start of one test took this much longer than any of the other. */
#define BEYOND_NOISE 1.05

enum { CASE, THREADS, LOAD, FIRST, MEDIAN, P95, PEAK, CLOCK, COLUMNS };
static const char *const titles[] = {"model",  "threads", "load",   "first run",
                                     "median", "95%",     "memory", "clock"};

static gboolean was_timed(const json_t *timing)
{
    return g_str_equal(member_text(timing, "status"), STATUS_PASSED);
}

static char *milliseconds(double value)
{
    return g_strdup_printf("%.*f ms", value < 1 ? 3 : value < 100 ? 2 : 0, value);
}

/* Of one that was not timed, the third is the last. */
static GStrv cells_of(const json_t *timing)
{
    GStrv cells = g_new0(char *, COLUMNS + 1);
    cells[CASE] = text_printable(member_text(timing, "name"));
    cells[THREADS] = g_strdup_printf("%.0f", member_number(timing, "threads"));
    if (!was_timed(timing)) {
        cells[LOAD] =
            g_strjoin(": ", member_text(timing, "status"), member_text(timing, "detail"), NULL);
        return cells;
    }
    cells[LOAD] = milliseconds(member_number(timing, "load"));
    cells[FIRST] = milliseconds(member_number(timing, "first"));
    cells[MEDIAN] = milliseconds(member_number(timing, "median"));
    cells[P95] = milliseconds(member_number(timing, "p95"));
    cells[PEAK] = text_size(member_number(timing, "peak"));
    double megahertz = member_number(timing, "megahertz");
    cells[CLOCK] =
        megahertz > 0
            ? g_strchomp(g_strdup_printf("%.0f MHz %s", megahertz, member_text(timing, "governor")))
            : g_strdup("not told");
    return cells;
}

static const char *label_of(const json_t *entry)
{
    const char *machine = member_text(json_object_get(entry, "device"), "machine");
    return g_str_equal(machine, "qemu")      ? " (under QEMU, so not a board's speed)"
           : g_str_equal(machine, "virtual") ? " (in a virtual machine)"
                                             : "";
}

static char *heading_of(const json_t *entry)
{
    return g_strconcat("Times on ", member_text(json_object_get(entry, "device"), "target"),
                       label_of(entry), NULL);
}

static void append_line(GString *text, int width, const char *const *cells)
{
    g_string_append_printf(text, "  %-*s", width, cells[CASE]);
    for (int column = THREADS; column < COLUMNS && cells[column]; column++)
        g_string_append_printf(text, "  %*s", column == CLOCK ? 0 : 9, cells[column]);
    g_string_append_c(text, '\n');
}

char *times_text(const json_t *entry)
{
    const json_t *timings = json_object_get(entry, "timings");
    if (!json_array_size(timings))
        return g_strdup("");
    int width = 0;
    EACH_JSON (timing, timings)
        width = MAX(width, (int)strlen(member_text(timing, "name")));
    g_autofree char *heading = heading_of(entry);
    GString *text = g_string_append(g_string_new(heading), ":\n");
    append_line(text, width, titles);
    EACH_JSON (timing, timings) {
        g_auto(GStrv) cells = cells_of(timing);
        append_line(text, width, (const char *const *)cells);
    }
    return g_string_free(text, FALSE);
}

/* The bar reaches the median, and fades on to the 95th percentile. */
static void append_row(GString *page, const json_t *timing, double longest)
{
    g_auto(GStrv) cells = cells_of(timing);
    markup_append(page, "<tr><th>%s<td>", cells[CASE]);
    double median = member_number(timing, "median"), p95 = member_number(timing, "p95");
    if (was_timed(timing) && longest > 0)
        g_string_append_printf(
            page,
            "<div class=bar style=\"width:%.1f%%\"><i class=part0 "
            "style=\"flex:%.0f\"></i><i class=part4 style=\"flex:%.0f\"></i></div>",
            100 * p95 / longest, 1000 * median, 1000 * (p95 - median));
    for (char **cell = cells + THREADS; *cell; cell++)
        markup_append(page, "<td class=number%s>%s", cell[1] ? "" : " colspan=6", *cell);
    g_string_append_c(page, '\n');
}

void times_append_charts(GString *page, const json_t *summary)
{
    EACH_JSON (entry, summary_entries(summary)) {
        const json_t *timings = json_object_get(entry, "timings");
        if (!json_array_size(timings))
            continue;
        double longest = 0;
        EACH_JSON (timing, timings)
            longest = MAX(longest, member_number(timing, "p95"));
        g_autofree char *heading = heading_of(entry);
        markup_append(page,
                      "<h2>%s</h2>\n<div class=wide><table class=chart>\n<thead><tr><th>%s<td>",
                      heading, titles[CASE]);
        for (int column = THREADS; column < COLUMNS; column++)
            markup_append(page, "<th class=number>%s", titles[column]);
        g_string_append(page, "\n<tbody>\n");
        EACH_JSON (timing, timings)
            append_row(page, timing, longest);
        g_string_append(page, "</table></div>\n");
    }
}

static gboolean agree_on(const json_t *left, const json_t *right, const char *const *keys)
{
    for (; *keys; keys++) {
        if (!json_equal(json_object_get(left, *keys), json_object_get(right, *keys)))
            return FALSE;
    }
    return TRUE;
}

/* The same device if the baseline has several, and else any of its kind. */
static const json_t *find_earlier(const json_t *entry, const json_t *timing, const json_t *baseline)
{
    const json_t *found = NULL, *device = json_object_get(entry, "device");
    EACH_JSON (other, summary_entries(baseline)) {
        const json_t *its_device = json_object_get(other, "device");
        EACH_JSON (earlier, json_object_get(other, "timings")) {
            if (was_timed(earlier) && agree_on(timing, earlier, WORDS("name", "threads")) &&
                agree_on(device, its_device, WORDS("machine", "cpu")) &&
                (!found || agree_on(entry, other, WORDS("name"))))
                found = earlier;
        }
    }
    return found;
}

static gboolean is_slower(const json_t *timing, const json_t *other)
{
    EACH_JSON (own, json_object_get(timing, "medians")) {
        EACH_JSON (others, json_object_get(other, "medians")) {
            if (json_number_value(own) <= BEYOND_NOISE * json_number_value(others))
                return FALSE;
        }
    }
    return json_array_size(json_object_get(timing, "medians")) &&
           json_array_size(json_object_get(other, "medians"));
}

gboolean times_compare(json_t *entry, const json_t *baseline, GError **error)
{
    json_t *changes = json_array();
    json_object_set_new(entry, "changes", changes);
    const json_t *timings = json_object_get(entry, "timings"), *lone = NULL;
    EACH_JSON (timing, timings) {
        const json_t *earlier = was_timed(timing) ? find_earlier(entry, timing, baseline) : NULL;
        lone = earlier ? lone : timing;
        if (!earlier || (!is_slower(timing, earlier) && !is_slower(earlier, timing)))
            continue;
        g_auto(GStrv) now = cells_of(timing), before = cells_of(earlier);
        g_autofree char *text =
            g_strdup_printf("%s with %s thread%s takes %s, and took %s%s", now[CASE], now[THREADS],
                            g_str_equal(now[THREADS], "1") ? "" : "s", now[MEDIAN], before[MEDIAN],
                            label_of(entry));
        json_array_append_new(changes, json_pack("{ss ss sb}", "kind", "time", "text", text,
                                                 "worse", is_slower(timing, earlier)));
    }
    if (!json_array_size(timings))
        return FAIL(error, ERROR_FAILED, "no model was timed, so nothing can be compared");
    return !lone || FAIL(error, ERROR_FAILED,
                         "%s was not timed in both tests, on the same kind of CPU and machine",
                         member_text(lone, "name"));
}
