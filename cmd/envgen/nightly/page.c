#include "nightly/page.h"

#include "base/files.h"
#include "base/text.h"
#include "nightly/chart.h"
#include "nightly/markup.h"
#include "nightly/times.h"

static const char *class_of(const char *status)
{
    return g_strv_contains(WORDS(STATUS_PASSED, STATUS_FAILED), status) ? status : "untested";
}

static void append_size(GString *page, const json_t *entry)
{
    double growth = member_number(entry, "size") - member_number(entry, "baseline-size");
    g_autofree char *size = text_size(member_number(entry, "size"));
    g_autofree char *change = text_size(ABS(growth));
    markup_append(page, "<td class=number>%s<td>", json_object_get(entry, "size") ? size : "");
    if (json_object_get(entry, "baseline-size") && growth != 0)
        markup_append(page, "<small>%s%s</small>", growth > 0 ? "+" : "−", change);
}

/* Those that any entry has. The caller frees the array. */
static const char **list_checks(const json_t *entries)
{
    GPtrArray *checks = g_ptr_array_new();
    for (const char *const *check = summary_checks; *check; check++) {
        gboolean is_used = FALSE;
        EACH_JSON (entry, entries)
            is_used |= *member_text(json_object_get(entry, "checks"), *check) != '\0';
        if (is_used)
            g_ptr_array_add(checks, (gpointer)*check);
    }
    g_ptr_array_add(checks, NULL);
    return (const char **)g_ptr_array_free(checks, FALSE);
}

static void append_row(GString *page, const char *const *checks, const json_t *entry, size_t number)
{
    const char *name = member_text(entry, "name");
    g_autofree char *link = g_strdup_printf("#failure-%zu", number);
    if (json_object_get(entry, "error"))
        markup_append(page, "<tr><th><a href=\"%s\">%s</a>", link, name);
    else
        markup_append(page, "<tr><th>%s", name);
    markup_append(page, "<td>%s", member_text(entry, "cpu"));
    for (const char *const *check = checks; *check; check++) {
        const char *status = member_text(json_object_get(entry, "checks"), *check);
        markup_append(page, *status ? "<td><span class=%s>%s</span>" : "<td>", class_of(status),
                      status);
    }

    const json_t *cases = json_object_get(entry, "cases");
    g_string_append(page, "<td class=number>");
    if (cases)
        g_string_append_printf(page, "%zu of %zu", count_status(cases, STATUS_PASSED),
                               json_array_size(cases));
    g_autofree char *time = text_duration(member_number(entry, "seconds"));
    const char *took = json_object_get(entry, "seconds") ? time : "";
    markup_append(page, "<td class=number>%s",
                  json_is_true(json_object_get(entry, "up-to-date")) ? "up to date" : took);
    append_size(page, entry);
    g_string_append_c(page, '\n');
}

static void append_grid(GString *page, const json_t *entries)
{
    g_string_append(page, "<div class=wide><table class=grid>\n<thead><tr><th>profile<th>CPU");
    g_autofree const char **checks = list_checks(entries);
    for (const char *const *check = checks; *check; check++)
        markup_append(page, "<th>%s", *check);
    g_string_append(
        page,
        "<th class=number>cases run<th class=number>time<th class=number>size<th>\n<tbody>\n");
    for (size_t i = 0; i < json_array_size(entries); i++)
        append_row(page, checks, json_array_get(entries, i), i + 1);
    g_string_append(page, "</table></div>\n");
}

static void append_failures(GString *page, const json_t *entries)
{
    if (count_status(entries, STATUS_FAILED))
        g_string_append(page, "<h2>Failures</h2>\n");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (!json_object_get(entry, "error"))
            continue;
        g_string_append_printf(page, "<h3 id=failure-%zu>", i + 1);
        markup_append(page, "%s</h3>\n<pre>%s</pre>\n", member_text(entry, "name"),
                      member_text(entry, "error"));
    }
}

static void append_change(GString *item, const json_t *change)
{
    gboolean worse = json_is_true(json_object_get(change, "worse"));
    markup_append(item, "<span class=%s>%s%s</span> %s", worse ? "failed" : "note",
                  member_text(change, "kind"), worse ? ", worse" : "", member_text(change, "text"));
}

static void append_finding(GString *item, const json_t *finding)
{
    g_autofree char *line = summary_finding(finding);
    markup_append(item, "%s", line);
}

static void append_untested(GString *item, const json_t *smoke_case)
{
    if (g_str_equal(member_text(smoke_case, "status"), STATUS_NOT_TESTED))
        markup_append(item, "%s: %s", member_text(smoke_case, "name"),
                      member_text(smoke_case, "detail"));
}

/* Lists the items under KEY. What many builds have in common is said once, with their names. */
static void append_section(GString *page, const json_t *entries, const char *heading,
                           const char *key, void (*append_item)(GString *, const json_t *))
{
    json_auto_t *groups = json_object();
    EACH_JSON (entry, entries) {
        EACH_JSON (item, json_object_get(entry, key)) {
            g_autoptr(GString) html = g_string_new(NULL);
            append_item(html, item);
            if (html->len && !json_object_get(groups, html->str))
                json_object_set_new(groups, html->str, json_array());
            json_array_append(json_object_get(groups, html->str), entry);
        }
    }
    if (!json_object_size(groups))
        return;

    markup_append(page, "<h2>%s</h2>\n<dl>\n", heading);
    const char *html = NULL;
    json_t *group = NULL;
    json_object_foreach (groups, html, group) {
        g_string_append_printf(page, "<dt>%s<dd>", html);
        EACH_JSON (entry, group)
            markup_append(page, "<small>%s</small> ", member_text(entry, "name"));
        g_string_append_c(page, '\n');
    }
    g_string_append(page, "</dl>\n");
}

char *page_format(const json_t *summary)
{
    const json_t *entries = summary_entries(summary);
    g_autofree char *counts = summary_counts(summary);
    GString *page = g_string_new("<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
                                 "<meta name=viewport content=\"width=device-width\">\n");
    markup_append(page, "<title>envgen: %s</title>\n", counts);
    g_string_append_printf(page, "<style>\n%s</style>\n", file_template("nightly/page.css"));
    markup_append(page, "<h1>%s</h1>\n<p><small>envgen, started %s</small>\n", counts,
                  member_text(summary, "started"));
    append_grid(page, entries);
    append_failures(page, entries);
    append_section(page, entries, "Changes since the baseline", "changes", append_change);
    append_section(page, entries, "Findings of the audit", "findings", append_finding);
    append_section(page, entries, "Smoke cases that were not tested", "cases", append_untested);
    times_append_charts(page, summary);
    chart_append(page, summary);
    return g_string_free(page, FALSE);
}
