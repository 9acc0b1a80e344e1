#include "spec/operators.h"

#include "base/error.h"
#include "base/files.h"

static gboolean covers(const char *range, gsize version)
{
    char *end = NULL;
    guint64 first = g_ascii_strtoull(range, &end, 10);
    guint64 last = *end != '-' ? first : end[1] ? g_ascii_strtoull(end + 1, NULL, 10) : G_MAXUINT64;
    return !version || (first <= version && version <= last);
}

/* NULL if the words of LIST have that version of NAME. */
static char *describe_lack(GStrv list, const char *name, gsize version)
{
    g_autoptr(GString) ranges = g_string_new(NULL);
    for (char **word = list; *word; word++) {
        const char *rest = g_str_has_prefix(*word, name) ? *word + strlen(name) : "other";
        if (!*rest || (*rest == '=' && covers(rest + 1, version)))
            return NULL;
        if (*rest == '=')
            g_string_append_printf(ranges, "%s%s%s", ranges->len ? ", " : "", rest + 1,
                                   g_str_has_suffix(rest, "-") ? "up" : "");
    }
    return ranges->len
               ? g_strdup_printf("version %zu of %s (it has %s)", version, name, ranges->str)
               : g_strdup(name);
}

char *operators_lacking(const Recipe *recipe, const Node *runner, const Outline *outline)
{
    if (!node_get(runner, "operators") || !outline->operators)
        return NULL;
    GBytes *content = recipe_file(recipe, node_text(runner, "operators", ""));
    g_autofree char *text = bytes_start(content, RECIPE_LARGEST_TOTAL);
    g_auto(GStrv) list = text_words(text);
    g_autoptr(GPtrArray) lacks = g_ptr_array_new_with_free_func(g_free);
    for (GTreeNode *used = g_tree_node_first(outline->operators); used && lacks->len < MOST_PORTS;
         used = g_tree_node_next(used)) {
        char *lack =
            describe_lack(list, g_tree_node_key(used), GPOINTER_TO_SIZE(g_tree_node_value(used)));
        if (lack)
            g_ptr_array_add(lacks, lack);
    }
    return lacks->len ? text_list_some(lacks) : NULL;
}

const Recipe *operators_find_recipe(Catalog *catalog, const char *format, const Outline *outline,
                                    GError **error)
{
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autofree const char **names = catalog_names(catalog);
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (const char **name = names; *name; name++) {
        const Recipe *recipe = catalog_get(catalog, *name, (Location){0}, ignored);
        EACH (const Node, runner, node_children(recipe ? recipe->root : NULL, "runners")) {
            if (node_get(runner, "when") || !node_find_item(node_get(runner, "format"), format))
                continue;
            g_autofree char *lacking = operators_lacking(recipe, runner, outline);
            if (!lacking)
                return recipe;
            g_string_append_printf(reasons, "%s lacks %s; ", *name, lacking);
        }
    }
    return FAIL_NULL(error, ERROR_INPUT, "no runtime can load the model: %s%s", reasons->str,
                     OPERATORS_ADVICE);
}
