#include "nightly/changes.h"

#include "artifact/sizes.h"
#include "elf/facts.h"
#include "nightly/summary.h"

enum { NAMES_SHOWN = 5 };

const char *const worsening_kinds[] = {"requirement", "symbol", "result", NULL};

G_GNUC_PRINTF(4, 5)
static void add(json_t *changes, const char *kind, gboolean worse, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_array_append_new(changes,
                          json_pack("{ss ss sb}", "kind", kind, "text", text, "worse", worse));
}

/* VALUE is an item of values_compare(). */
static void add_value(json_t *changes, const char *kind, gboolean worse, const json_t *value)
{
    const char *name = member_text(value, "name"), *change = member_text(value, "change");
    const char *before = member_text(value, "a"), *after = member_text(value, "b");
    if (g_str_equal(change, "changed"))
        add(changes, kind, worse, "%s: %s, was %s", name, after, before);
    else
        add(changes, kind, worse, "%s %s: %s%s", change, name, before, after);
}

/* ITEMS are names, or objects that have one. */
static void add_names(json_t *changes, const char *kind, gboolean worse, const char *subject,
                      const char *verb, const json_t *items)
{
    size_t count = json_array_size(items);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, NAMES_SHOWN); i++) {
        const json_t *item = json_array_get(items, i);
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               json_is_string(item) ? json_string_value(item)
                                                    : member_text(item, "name"));
    }
    if (count > NAMES_SHOWN)
        g_string_append_printf(names, " and %zu more", count - NAMES_SHOWN);
    if (count)
        add(changes, kind, worse, "%s %s %s", subject, verb, names->str);
}

/* A requirement is a version, or else a list of all that is needed; see interface.c. */
static gboolean is_raised(const json_t *requirement)
{
    const char *name = member_text(requirement, "name");
    const char *before = member_text(requirement, "a"), *after = member_text(requirement, "b");
    if (*before && *after && (g_str_has_prefix(name, "version ") || g_str_equal(name, "kernel")))
        return elf_compare_versions(after, before) > 0;

    g_auto(GStrv) old = g_strsplit(before, ", ", 0);
    g_auto(GStrv) new = g_strsplit(after, ", ", 0);
    for (char **item = new; *item; item++) {
        if (!g_strv_contains((const char *const *)old, *item))
            return TRUE;
    }
    return FALSE;
}

void changes_of_tarball(json_t *changes, const json_t *difference)
{
    EACH_JSON (requirement, json_object_get(difference, "requirements"))
        add_value(changes, "requirement", is_raised(requirement), requirement);
    EACH_JSON (library, json_object_get(difference, "symbols")) {
        const char *name = member_text(library, "library");
        add_names(changes, "symbol", TRUE, name, "lost", json_object_get(library, "lost"));
        add_names(changes, "symbol", FALSE, name, "gained", json_object_get(library, "gained"));
    }
    EACH_JSON (size, json_object_get(difference, "sizes")) {
        g_autofree char *line = sizes_describe_change(size);
        add(changes, "size", FALSE, "%s", line);
    }
    json_t *inputs = json_object_get(difference, "inputs");
    for (void *at = json_object_iter(inputs); at; at = json_object_iter_next(inputs, at))
        add_names(changes, "input", FALSE, json_object_iter_key(at),
                  "changed:", json_object_iter_value(at));
    add_names(changes, "file", FALSE, "files", "changed:", json_object_get(difference, "files"));
}

/* What each case that passed printed, but for times, which differ from run to run. */
static json_t *list_results(const json_t *cases)
{
    g_autoptr(GRegex) time = g_regex_new("\\b\\d+(\\.\\d+)?(?= ?[mnuµ]?s\\b)", 0, 0, NULL);
    json_t *results = json_object();
    EACH_JSON (smoke_case, cases) {
        g_autofree char *printed =
            g_regex_replace_literal(time, member_text(smoke_case, "detail"), -1, 0, "N", 0, NULL);
        if (g_str_equal(member_text(smoke_case, "status"), STATUS_PASSED))
            values_set(results, printed, "%s", member_text(smoke_case, "name"));
    }
    return results;
}

void changes_of_results(json_t *changes, const json_t *before, const json_t *after)
{
    json_auto_t *old = list_results(before);
    json_auto_t *new = list_results(after);
    json_auto_t *results = values_compare(old, new);
    EACH_JSON (result, results)
        add_value(changes, "result", !g_str_equal(member_text(result, "change"), "added"), result);
}
