#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/verbs.h"
#include "yaml/node-json.h"

/* A shipped profile or board says what it is in a comment on its first line. */
static json_t *list_files(const FileKind *kind)
{
    json_t *entries = json_array();
    g_auto(GStrv) names = layers_shipped_names(kind);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strdup_printf("%s/%s.yaml", kind->shipped_folder, *name);
        g_autoptr(GBytes) content = file_read(path, G_MAXSIZE, NULL);
        const char *text = g_bytes_get_data(content, NULL);
        text += strspn(text, "# ");
        json_array_append_new(
            entries, json_pack("{ss ss%}", "name", *name, "summary", text, strcspn(text, "\n")));
    }
    return entries;
}

static json_t *list_recipes(void)
{
    json_t *entries = json_array();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Catalog) catalog = catalog_new(node_children(NULL, "recipes"), diagnostics);
    g_autofree const char **names = catalog_names(catalog);
    for (const char **name = names; *name; name++) {
        const Node *root = catalog_get(catalog, *name, (Location){0}, diagnostics)->root;
        json_t *versions = json_array();
        EACH (const Node, release, node_children(root, "releases"))
            json_array_append_new(versions, json_string(release->key));
        const Node *options = node_get(root, "options");
        json_array_append_new(entries,
                              json_pack("{ss ss so so}", "name", *name, "summary",
                                        node_text(root, "summary", ""), "versions", versions,
                                        "options", options ? node_json(options) : json_object()));
    }
    return entries;
}

static json_t *list_words(const char *const *words)
{
    json_t *list = json_array();
    for (; words && *words; words++)
        json_array_append_new(list, json_string(*words));
    return list;
}

static json_t *list_cpus(void)
{
    json_t *entries = json_array();
    for (const char *const *name = cpu_names(); *name; name++) {
        const Cpu *cpu = cpu_find(*name, NULL);
        g_autofree char *march = cpu_march(cpu);
        g_auto(GStrv) features = features_names(cpu->architecture, cpu->features);
        g_auto(GStrv) optional = features_names(cpu->architecture, cpu->optional);
        json_array_append_new(
            entries, json_pack("{ss ss ss ss ss so so so sb}", "name", *name, "summary",
                               cpu->summary, "architecture", cpu->architecture->name, "arch",
                               cpu->arch, "march", march, "fpus", list_words(cpu->fpus), "features",
                               list_words((const char *const *)features), "optional",
                               list_words((const char *const *)optional), "also-32-bit",
                               cpu->narrow != NULL));
    }
    return entries;
}

static void print_entries(const char *heading, const json_t *entries)
{
    printf("%s:\n", heading);
    EACH_JSON (entry, entries) {
        const json_t *versions = json_object_get(entry, "versions");
        printf("  %-16s %s", json_string_value(json_object_get(entry, "name")),
               json_string_value(json_object_get(entry, "summary")));
        for (size_t j = 0; j < json_array_size(versions); j++)
            printf("%s%s", j ? ", " : " (", json_string_value(json_array_get(versions, j)));
        puts(versions ? ")" : "");
    }
}

/* CPUs are listed only when they are asked for. */
gboolean verb_list(const Invocation *invocation, GError **error)
{
    const char *wanted = invocation->arguments ? invocation->arguments[0] : NULL;
    const char *const *kinds = WORDS("profiles", "boards", "recipes", "cpus");
    if (wanted && (!g_strv_contains(kinds, wanted) || invocation->arguments[1]))
        return FAIL(error, ERROR_INPUT,
                    "list takes one of profiles, boards, recipes and cpus, or none");

    json_auto_t *all =
        json_pack("{so so so so}", kinds[0], list_files(&profile_files), kinds[1],
                  list_files(&board_files), kinds[2], list_recipes(), kinds[3], list_cpus());
    for (const char *const *kind = kinds; *kind; kind++) {
        if (wanted ? !g_str_equal(wanted, *kind) : g_str_equal(*kind, "cpus"))
            json_object_del(all, *kind);
        else if (!invocation->json)
            print_entries(*kind, json_object_get(all, *kind));
    }
    if (invocation->json)
        print_json(all);
    return TRUE;
}
