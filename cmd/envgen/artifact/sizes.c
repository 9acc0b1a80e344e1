#include "artifact/sizes.h"

#include "base/text.h"

json_t *sizes_of_libraries(const Tree *tree)
{
    g_autoptr(GRegex) library = g_regex_new("^(.*\\.(so|a|dll))(\\.\\d+)*$", 0, 0, NULL);
    json_t *sizes = json_object();
    g_auto(GStrv) paths = tree_walk(tree);
    for (char **path = paths; *path; path++) {
        g_autofree char *shown = text_printable(*path);
        g_autoptr(GMatchInfo) match = NULL;
        if (tree_kind(tree, *path) != TREE_FILE || !g_regex_match(library, shown, 0, &match))
            continue;
        g_autofree char *name = g_match_info_fetch(match, 1);
        json_int_t others = json_integer_value(json_object_get(sizes, name));
        json_object_set_new(sizes, name, json_integer(others + (json_int_t)tree_size(tree, *path)));
    }
    return sizes;
}

char *sizes_describe_change(const json_t *change)
{
    const char *name = member_text(change, "name"), *kind = member_text(change, "change");
    double before = member_number(change, "a"), after = member_number(change, "b");
    g_autofree char *step = text_size(ABS(after - before));
    if (!g_str_equal(kind, "changed"))
        return g_strdup_printf("%s was %s, with %s", name, kind, step);
    g_autofree char *size = text_size(after);
    return g_strdup_printf("%s %s by %s (%.1f%%), to %s", name, after > before ? "grew" : "shrank",
                           step, 100 * ABS(after - before) / MAX(before, 1), size);
}
