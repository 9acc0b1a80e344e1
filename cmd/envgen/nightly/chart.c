#include "nightly/chart.h"

#include "base/text.h"
#include "nightly/markup.h"

/* The longest steps each have a colour; page.css has one for each part. */
enum { NAMED = 6, OTHER_STEPS = NAMED, OUTSIDE_STEPS, PARTS };

typedef struct {
    const char *name;
    double seconds;
} Part;

static int longest_first(gconstpointer left, gconstpointer right)
{
    const Part *a = left, *b = right;
    return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static void name_parts(Part *parts, const json_t *entries)
{
    json_auto_t *sums = json_object();
    const char *name = NULL;
    json_t *seconds = NULL;
    EACH_JSON (entry, entries) {
        json_object_foreach (json_object_get(entry, "steps"), name, seconds)
            json_object_set_new(sums, name,
                                json_real(member_number(sums, name) + json_number_value(seconds)));
    }
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Part));
    json_object_foreach (sums, name, seconds)
        g_array_append_vals(steps, &(Part){g_intern_string(name), json_number_value(seconds)}, 1);
    g_array_sort(steps, longest_first);

    for (unsigned i = 0; i < MIN(steps->len, NAMED); i++)
        parts[i].name = g_array_index(steps, Part, i).name;
    parts[OTHER_STEPS].name = "other steps";
    parts[OUTSIDE_STEPS].name = "engine, downloads and audit";
}

static void divide(const Part *parts, const json_t *entry, double *shares)
{
    shares[OUTSIDE_STEPS] = member_number(entry, "seconds");
    const char *name = NULL;
    json_t *seconds = NULL;
    json_object_foreach (json_object_get(entry, "steps"), name, seconds) {
        unsigned i = 0;
        while (i < NAMED && g_strcmp0(parts[i].name, name) != 0)
            i++;
        shares[i] += json_number_value(seconds);
        shares[OUTSIDE_STEPS] -= json_number_value(seconds);
    }
}

/* Steps that ran side by side take more than their build did; flex then shares the bar out. */
static void append_bar(GString *bars, Part *parts, const json_t *entry, double longest)
{
    double shares[PARTS] = {0};
    divide(parts, entry, shares);
    markup_append(bars, "<tr><th>%s<td>", member_text(entry, "name"));
    g_string_append_printf(bars, "<div class=bar style=\"width:%.1f%%\">",
                           100 * member_number(entry, "seconds") / longest);
    for (unsigned i = 0; i < PARTS; i++) {
        if (shares[i] <= 0)
            continue;
        parts[i].seconds += shares[i];
        g_autofree char *time = text_duration(shares[i]);
        g_string_append_printf(bars, "<i class=part%u style=\"flex:%.0f\"", i, 1000 * shares[i]);
        markup_append(bars, " title=\"%s: %s\"></i>", parts[i].name, time);
    }
    g_autofree char *time = text_duration(member_number(entry, "seconds"));
    markup_append(bars, "</div><td class=number>%s\n", time);
}

void chart_append(GString *page, const json_t *summary)
{
    double longest = 0;
    EACH_JSON (entry, summary_entries(summary))
        longest = MAX(longest, member_number(entry, "seconds"));
    if (longest <= 0)
        return;

    Part parts[PARTS] = {0};
    name_parts(parts, summary_entries(summary));
    g_autoptr(GString) bars = g_string_new(NULL);
    EACH_JSON (entry, summary_entries(summary)) {
        if (member_number(entry, "seconds") > 0)
            append_bar(bars, parts, entry, longest);
    }

    g_string_append(page, "<h2>Where the time went</h2>\n<ul class=legend>\n");
    for (unsigned i = 0; i < PARTS; i++) {
        if (parts[i].seconds <= 0)
            continue;
        g_autofree char *time = text_duration(parts[i].seconds);
        g_string_append_printf(page, "<li><i class=part%u></i>", i);
        markup_append(page, "%s <small>%s</small>\n", parts[i].name, time);
    }
    g_string_append_printf(page, "</ul>\n<table class=chart>\n%s</table>\n", bars->str);
}
