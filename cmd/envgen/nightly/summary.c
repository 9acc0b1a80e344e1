#include "nightly/summary.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

enum { FORMAT = 1, LARGEST_FILE = 64 << 20 };

const char *const summary_checks[] = {"build",  "files",    "audit", "smoke",
                                      "timing", "baseline", NULL};

json_t *summary_new(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    return json_pack("{si ss s[]}", "format", FORMAT, "started", started, "profiles");
}

json_t *summary_entries(const json_t *summary)
{
    return json_object_get(summary, "profiles");
}

size_t count_status(const json_t *items, const char *status)
{
    size_t count = 0;
    EACH_JSON (item, items)
        count += g_str_equal(member_text(item, "status"), status);
    return count;
}

char *summary_counts(const json_t *summary)
{
    const json_t *entries = summary_entries(summary);
    return g_strdup_printf(
        "%zu passed, %zu failed, %zu not tested", count_status(entries, STATUS_PASSED),
        count_status(entries, STATUS_FAILED), count_status(entries, STATUS_NOT_TESTED));
}

char *summary_headline(const char *message)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n", 3);
    gboolean goes_on = *message && lines[1] && g_str_has_suffix(lines[0], ":");
    return goes_on ? g_strjoin(" ", lines[0], g_strchug(lines[1]), NULL)
                   : g_strdup(*message ? lines[0] : "");
}

char *summary_finding(const json_t *finding)
{
    return g_strdup_printf(
        "%s: %s: %s [%s]; %s", member_text(finding, "severity"), member_text(finding, "file"),
        member_text(finding, "message"), member_text(finding, "check"),
        member_text(finding, json_object_get(finding, "reason") ? "reason" : "fix"));
}

static gboolean is_summary(const json_t *json)
{
    EACH_JSON (entry, summary_entries(json)) {
        if (!*member_text(entry, "name") ||
            !g_strv_contains(WORDS(STATUS_PASSED, STATUS_FAILED, STATUS_NOT_TESTED),
                             member_text(entry, "status")))
            return FALSE;
    }
    return json_is_array(summary_entries(json)) && member_number(json, "format") == FORMAT;
}

static gboolean add_file(json_t *joined, GTree *entries, const char *path, GError **error)
{
    g_autoptr(GBytes) text = file_read(path, LARGEST_FILE, error);
    if (!text)
        return FALSE;
    json_error_t problem;
    json_auto_t *summary = json_loads(bytes_text(text), 0, &problem);
    if (!summary)
        return FAIL(error, ERROR_INPUT, "%s:%d: %s", path, problem.line, problem.text);
    if (!is_summary(summary))
        return FAIL(error, ERROR_INPUT, "%s is not what this envgen's --summary writes", path);

    if (strcmp(member_text(summary, "started"), member_text(joined, "started")) < 0)
        json_object_set(joined, "started", json_object_get(summary, "started"));
    EACH_JSON (entry, summary_entries(summary)) {
        g_autofree char *name = text_printable(member_text(entry, "name"));
        if (g_tree_lookup(entries, name))
            return FAIL(error, ERROR_INPUT, "%s has %s a second time; give each shard once", path,
                        name);
        g_tree_insert(entries, g_steal_pointer(&name), json_incref(entry));
    }
    return TRUE;
}

json_t *summary_load(const char *const *paths, GError **error)
{
    json_auto_t *joined = summary_new();
    g_autoptr(GTree) entries =
        g_tree_new_full(text_compare, NULL, g_free, (GDestroyNotify)json_decref);
    for (; *paths; paths++) {
        if (!add_file(joined, entries, *paths, error))
            return NULL;
    }
    for (GTreeNode *at = g_tree_node_first(entries); at; at = g_tree_node_next(at))
        json_array_append(summary_entries(joined), g_tree_node_value(at));
    return g_steal_pointer(&joined);
}
