#include "spec/models.h"

#include "base/files.h"
#include "spec/model-files.h"
#include "spec/model-tensors.h"
#include "spec/origin.h"

static const Schema length_schema = {
    .what = "a shape of whole numbers above 0, such as [1, 224, 224, 3]",
    .pattern = "[1-9][0-9]{0,8}",
};
static const Schema shapes_schema = {
    .what = "a mapping of tensors' names to shapes, such as {input: [1, 224, 224, 3]}",
    .keys = &schema_line,
    .values = &(const Schema){.what = "a shape, such as [1, 224, 224, 3]", .items = &length_schema},
};

static const Schema range_schema = {.what = "a range, such as [-1, 1]", .items = &schema_number};
static const Schema ranges_schema = {
    .what = "a mapping of inputs to ranges, such as {input: [-1, 1]}",
    .keys = &schema_line,
    .values = &range_schema,
};

static const Field model_fields[] = {
    {"frozen-graph", &schema_line, FALSE},
    {"saved-model", &schema_line, FALSE},
    {"signature", &schema_line, FALSE},
    {"inputs", &shapes_schema, FALSE},
    {"outputs", SOME_OF(&schema_line), FALSE},
    {"quantise", ONE_OF("int8", "uint8"), FALSE},
    {"calibration", &tensor_files_schema, FALSE},
    {"ranges", &ranges_schema, FALSE},
    {"default-range", &range_schema, FALSE},
    {"sample", &tensor_files_schema, FALSE},
    VERDICT_FIELDS,
    {0},
};

const Schema models_schema = {
    .what = "a mapping of names to models, such as {my-net: {saved-model: DIR}}",
    .keys = &model_name_schema,
    .values = &(const Schema){.what = "{saved-model: DIR}, or {frozen-graph: FILE, ...}",
                              .fields = model_fields},
};

const char *models_format(void)
{
    g_autofree char *line = g_strdup(file_template("features/converted-format.txt"));
    return g_intern_string(g_strchomp(line));
}

const char *models_converter_file(const char *name)
{
    g_autofree char *path = g_strdup_printf("features/%s-convert/%s", models_format(), name);
    return g_intern_string(path);
}

static void check_frozen_graph(const Node *model, Diagnostics *diagnostics)
{
    model_file_check(node_get(model, "frozen-graph"), diagnostics);
    if (!node_get(model, "inputs"))
        diagnose(diagnostics, model->at, "a frozen graph needs 'inputs'; add it, as %s",
                 shapes_schema.what);
    if (!node_get(model, "outputs"))
        diagnose(diagnostics, model->at,
                 "a frozen graph needs 'outputs'; add it, as a list of tensors' names");
    if (node_get(model, "signature"))
        diagnose(diagnostics, node_get(model, "signature")->key_at,
                 "only a 'saved-model' has a 'signature'; remove it");
}

static void check_saved_model(const Node *path, Diagnostics *diagnostics)
{
    g_autofree char *folder = origin_locate(path);
    g_autofree char *graph = g_build_filename(folder, "saved_model.pb", NULL);
    if (!file_exists(graph))
        diagnose(diagnostics, path->at,
                 "%s is no folder with a saved_model.pb; name what tf.saved_model.save wrote",
                 folder);
}

static void check_range(const Node *range, Diagnostics *diagnostics)
{
    if (!range)
        return;
    g_autofree const char **ends = node_words(range);
    if (range->children->len != 2 || g_ascii_strtod(ends[0], NULL) >= g_ascii_strtod(ends[1], NULL))
        diagnose(diagnostics, range->at,
                 "a range is the lowest value and then the highest; write it as [-1, 1]");
}

static void check_quantising(const Node *model, Diagnostics *diagnostics)
{
    const Node *quantise = node_get(model, "quantise");
    const Node *calibration = node_get(model, "calibration");
    if (quantise && !calibration && !node_get(model, "ranges"))
        diagnose(
            diagnostics, quantise->key_at,
            "quantising needs 'calibration'; add it, as a .npy file of typical inputs, or give "
            "the inputs' 'ranges' if the graph was trained for 8 bits");
    for (const char *const *key = WORDS("calibration", "ranges", "default-range"); *key; key++) {
        const Node *given = node_get(model, *key);
        if (given && !quantise)
            diagnose(diagnostics, given->key_at,
                     "only a quantised model has '%s'; add 'quantise: int8', or remove it", *key);
        else if (given && calibration && given != calibration)
            diagnose(diagnostics, given->key_at,
                     "'calibration' measures every range; remove it, or '%s'", *key);
    }
    check_range(node_get(model, "default-range"), diagnostics);
    EACH (const Node, range, node_children(model, "ranges"))
        check_range(range, diagnostics);
}

static void settle_samples(Node *model, Diagnostics *diagnostics)
{
    for (const char *const *key = WORDS("calibration", "sample"); *key; key++) {
        Node *files = node_get(model, *key);
        tensors_settle(files, diagnostics);
        if (files && files->kind == NODE_LIST && files->children->len > 1)
            diagnose(diagnostics, files->at,
                     "%s takes one file for each input; for several inputs, write {NAME: FILE}",
                     *key);
        EACH (const Node, path, node_children(model, *key)) {
            unsigned before = diagnostics_count(diagnostics);
            model_file_check(path, diagnostics);
            if (diagnostics_count(diagnostics) == before)
                model_tensors_check_samples(model, path, diagnostics);
        }
    }
}

static void settle_model(const Node *root, Node *model, Diagnostics *diagnostics)
{
    schema_check_has_one(model, WORDS("frozen-graph", "saved-model"), diagnostics);
    if (node_get(model, "saved-model"))
        check_saved_model(node_get(model, "saved-model"), diagnostics);
    else if (node_get(model, "frozen-graph"))
        check_frozen_graph(model, diagnostics);
    tensors_settle(node_get(model, "inputs"), diagnostics);
    check_quantising(model, diagnostics);
    settle_samples(model, diagnostics);
    EACH (const Node, smoke_case, node_children(root, "smoke")) {
        if (g_str_equal(node_text(smoke_case, "name", ""), model->key))
            diagnose(diagnostics, model->key_at,
                     "a case under 'smoke' has the name '%s' too; rename one of them", model->key);
    }
}

void models_settle(Node *root, Diagnostics *diagnostics)
{
    Node *models = node_get(root, "models");
    if (!models)
        return;
    EACH (Node, model, models->children)
        settle_model(root, model, diagnostics);
    node_sort_keys(models);
    g_autoptr(GPtrArray) files = models_files(root);
    if (files->len > MOST_MODEL_FILES)
        diagnose(diagnostics, models->key_at,
                 "the models name %u files, and the limit is %d; remove some", files->len,
                 MOST_MODEL_FILES);
}

Node *models_source(const Node *model)
{
    Node *graph = node_get(model, "frozen-graph");
    return graph ? graph : node_get(model, "saved-model");
}

GPtrArray *models_files(const Node *root)
{
    GPtrArray *files = g_ptr_array_new();
    EACH (const Node, model, node_children(root, "models")) {
        if (models_source(model))
            g_ptr_array_add(files, models_source(model));
        for (const char *const *key = WORDS("calibration", "sample"); *key; key++)
            g_ptr_array_extend(files, (GPtrArray *)node_children(model, *key), NULL, NULL);
    }
    return files;
}
