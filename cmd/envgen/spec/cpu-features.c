#include "spec/cpu-features.h"

#include "base/files.h"
#include "yaml/schema.h"
#include "yaml/yaml.h"

static const Schema feature_schema = {
    .what = "a mapping of KEY: VALUE",
    .fields = FIELDS({"flag", &schema_line, FALSE}, {"part-of", &schema_line, FALSE},
                     {"needs", &schema_word, FALSE}, {"linux", &schema_word, FALSE},
                     {"llvm", &schema_word, FALSE}, {"qemu", SOME_OF(&schema_word), FALSE}),
};

static const Schema features_schema = {
    .keys = ONE_OF("arm", "aarch64", "riscv64", "x86_64"),
    .values = &(const Schema){.keys = &schema_word, .values = &feature_schema},
};

Node *cpus_file(const char *key)
{
    static Node *root;
    if (!root) {
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        Location start = {SHIPPED "/templates/cpus.yaml", 1, 1};
        root = yaml_read_mapping(start.file, start, diagnostics);
        if (!root ||
            !schema_check(&features_schema, node_get(root, "features"), "features", diagnostics))
            g_error("%s", diagnostics_format(diagnostics));
    }
    return node_get(root, key);
}

static const CpuFeature *find_among(const GArray *features, const char *name)
{
    EACH_VALUE (const CpuFeature, feature, features) {
        if (g_str_equal(feature->name, name))
            return feature;
    }
    return NULL;
}

static GArray *read_features(const Architecture *architecture)
{
    GArray *features = g_array_new(FALSE, FALSE, sizeof(CpuFeature));
    EACH (const Node, row, node_children(cpus_file("features"), architecture->name)) {
        const Node *switches = node_get(row, "qemu");
        const CpuFeature *needed = find_among(features, node_text(row, "needs", ""));
        gboolean emulated = !switches || !node_find_item(switches, "false");
        CpuFeature feature = {
            .name = row->key,
            .bit = (Features)1 << features->len,
            .needs = needed ? needed->bit : 0,
            .flag = node_text(row, "flag", NULL),
            .part_of = node_text(row, "part-of", NULL),
            .llvm = node_text(row, "llvm", NULL),
            .listed_as = node_text(row, "linux", row->key),
            .switches = switches && emulated ? node_words(switches) : NULL,
            .emulated = emulated,
        };
        g_array_append_val(features, feature);
    }
    return features;
}

const GArray *features_of(const Architecture *architecture)
{
    static GHashTable *read;
    if (!read)
        read = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(read, architecture))
        g_hash_table_insert(read, (gpointer)architecture, read_features(architecture));
    return g_hash_table_lookup(read, architecture);
}

const CpuFeature *feature_find(const Architecture *architecture, const char *name)
{
    return find_among(features_of(architecture), name);
}

Features features_in_march(const Architecture *architecture, const char *march)
{
    Features included = 0;
    EACH_VALUE (const CpuFeature, feature, features_of(architecture)) {
        if (feature->part_of && text_matches(feature->part_of, march))
            included |= feature->bit;
    }
    return included;
}

Features features_change(const Architecture *architecture, Features features, const Node *list,
                         Diagnostics *diagnostics)
{
    for (unsigned i = 0; list && i < list->children->len; i++) {
        const Node *item = list->children->pdata[i];
        gboolean removes = g_str_has_prefix(item->text, "no-");
        const char *name = item->text + (removes ? strlen("no-") : 0);
        const CpuFeature *feature = feature_find(architecture, name);
        if (feature) {
            features = removes ? features & ~feature->bit : features | feature->bit;
        } else {
            g_auto(GStrv) names = features_names(architecture, ~(Features)0);
            diagnose_unknown(diagnostics, item->at, "feature", name, (const char *const *)names);
        }
    }
    return features;
}

GStrv features_names(const Architecture *architecture, Features features)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    EACH_VALUE (const CpuFeature, feature, features_of(architecture)) {
        if (features & feature->bit)
            g_strv_builder_add(names, feature->name);
    }
    return g_strv_builder_end(names);
}
