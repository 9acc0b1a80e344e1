#include "nightly/table.h"

#include "base/terminal.h"
#include "base/text.h"

static Colour colour_of(const char *status)
{
    if (g_str_equal(status, STATUS_PASSED))
        return COLOUR_GOOD;
    return g_str_equal(status, STATUS_FAILED) ? COLOUR_BAD : COLOUR_UNSURE;
}

static char *describe(const json_t *entry)
{
    const char *name = member_text(entry, "name"), *error = member_text(entry, "error");
    g_autofree char *time = text_duration(member_number(entry, "seconds"));
    g_autofree char *headline = summary_headline(error);
    if (*error)
        return g_strdup_printf("%s: %s", name, headline);
    if (!json_object_get(entry, "tarball") || !json_object_get(entry, "seconds"))
        return g_strdup(name);
    gboolean ran =
        g_str_equal(member_text(json_object_get(entry, "checks"), "smoke"), STATUS_PASSED);
    return g_strdup_printf("%s (%s%s)", member_text(entry, "tarball"),
                           json_is_true(json_object_get(entry, "up-to-date")) ? "up to date" : time,
                           ran ? "" : "; no smoke case ran");
}

void table_print_changes(const json_t *entry)
{
    g_autofree char *skipped = text_printable(member_text(entry, "not-compared"));
    if (*skipped)
        printf("%12s? %s\n", "", skipped);
    EACH_JSON (change, json_object_get(entry, "changes")) {
        g_autofree char *text = text_printable(member_text(change, "text"));
        printf("%12s%s %s\n", "", json_is_true(json_object_get(change, "worse")) ? "!" : "-", text);
    }
}

void table_print(const json_t *summary)
{
    EACH_JSON (entry, summary_entries(summary)) {
        const char *status = member_text(entry, "status");
        g_autofree char *padded = g_strdup_printf("%-10s", status);
        g_autofree char *painted = terminal_paint(stdout, colour_of(status), padded);
        g_autofree char *description = describe(entry);
        g_autofree char *shown = text_printable(description);
        printf("%s  %s\n", painted, shown);
        table_print_changes(entry);
    }
    g_autofree char *counts = summary_counts(summary);
    puts(counts);
}
