#include "nightly/junit.h"

#include "nightly/markup.h"
#include "nightly/times.h"

#define UNFINISHED "unfinished"

static void add_case(json_t *cases, const json_t *entry, const char *name, const char *status,
                     const char *detail)
{
    double seconds = g_str_equal(name, "build") ? member_number(entry, "seconds") : 0;
    json_array_append_new(cases, json_pack("{ss ss ss sf}", "name", name, "status", status,
                                           "detail", detail, "seconds", seconds));
}

static char *describe_check(const json_t *entry, const char *check, const char *status)
{
    if (g_str_equal(status, STATUS_FAILED))
        return g_strdup(member_text(entry, "error"));
    gboolean is_baseline = g_str_equal(check, "baseline");
    if (g_str_equal(check, "timing"))
        return times_text(entry);
    GString *text = g_string_new(is_baseline ? member_text(entry, "not-compared") : NULL);
    EACH_JSON (finding, g_str_equal(check, "audit") ? json_object_get(entry, "findings") : NULL) {
        g_autofree char *line = summary_finding(finding);
        g_string_append_printf(text, "%s\n", line);
    }
    EACH_JSON (change, is_baseline ? json_object_get(entry, "changes") : NULL)
        g_string_append_printf(text, "%s: %s\n", member_text(change, "kind"),
                               member_text(change, "text"));
    return g_string_free(text, FALSE);
}

/* A baseline that nobody asked for is no test that was skipped. A build that the run did not get to
 * is an error, or else the report of a job that was killed would be green. */
static json_t *list_cases(const json_t *entry)
{
    json_t *cases = json_array();
    for (const char *const *check = summary_checks; *check; check++) {
        const char *status = member_text(json_object_get(entry, "checks"), *check);
        if (!*status)
            continue;
        g_autofree char *detail = describe_check(entry, *check, status);
        gboolean was_tested = !g_str_equal(status, STATUS_NOT_TESTED);
        if (!was_tested && g_str_equal(*check, "build"))
            add_case(cases, entry, *check, UNFINISHED, "the run ended before this build did");
        else if (was_tested || !g_str_equal(*check, "baseline") ||
                 json_object_get(entry, "baseline"))
            add_case(cases, entry, *check, status, detail);
    }
    EACH_JSON (smoke_case, json_object_get(entry, "cases")) {
        g_autofree char *name = g_strconcat("smoke/", member_text(smoke_case, "name"), NULL);
        add_case(cases, entry, name, member_text(smoke_case, "status"),
                 member_text(smoke_case, "detail"));
    }
    return cases;
}

static void append_counts(GString *xml, const json_t *cases)
{
    double seconds = 0;
    EACH_JSON (test, cases)
        seconds += member_number(test, "seconds");
    g_string_append_printf(
        xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
        json_array_size(cases), count_status(cases, STATUS_FAILED), count_status(cases, UNFINISHED),
        count_status(cases, STATUS_NOT_TESTED), seconds);
}

static void append_case(GString *xml, const char *suite, const json_t *test)
{
    const char *status = member_text(test, "status"), *detail = member_text(test, "detail");
    g_autofree char *headline = summary_headline(detail);
    markup_append(xml, "    <testcase classname=\"%s\" name=\"%s\"", suite,
                  member_text(test, "name"));
    g_string_append_printf(xml, " time=\"%.3f\">", member_number(test, "seconds"));
    if (g_str_equal(status, STATUS_FAILED))
        markup_append(xml, "<failure message=\"%s\">%s</failure>", headline, detail);
    else if (g_str_equal(status, UNFINISHED))
        markup_append(xml, "<error message=\"%s\"/>", headline);
    else if (g_str_equal(status, STATUS_NOT_TESTED))
        markup_append(xml, "<skipped message=\"%s\"/>", *detail ? headline : status);
    else if (*detail)
        markup_append(xml, "<system-out>%s</system-out>", detail);
    g_string_append(xml, "</testcase>\n");
}

char *junit_format(const json_t *summary)
{
    g_autoptr(GString) suites = g_string_new(NULL);
    json_auto_t *all = json_array();
    EACH_JSON (entry, summary_entries(summary)) {
        json_auto_t *cases = list_cases(entry);
        json_array_extend(all, cases);
        markup_append(suites, "  <testsuite name=\"%s\"", member_text(entry, "name"));
        append_counts(suites, cases);
        EACH_JSON (test, cases)
            append_case(suites, member_text(entry, "name"), test);
        g_string_append(suites, "  </testsuite>\n");
    }

    GString *xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"envgen\"");
    append_counts(xml, all);
    g_string_append_printf(xml, "%s</testsuites>\n", suites->str);
    return g_string_free(xml, FALSE);
}
