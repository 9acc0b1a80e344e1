#include "spec/smoke.h"

#include "spec/model-files.h"
#include "spec/model-tensors.h"
#include "spec/origin.h"

#include <gio/gio.h>

enum { LONGEST_NAME = 40 };

static const Schema length = {.what = "a whole number", .pattern = "[0-9]{1,9}"};
static const Schema shapes = {
    .what = "a mapping such as {sequence_length: 128} or {image: [1, 3, 320, 320]}",
    .keys = &schema_line,
    .values = SOME_OF(&length),
};
static const Schema values = {
    .what = "a mapping of inputs to numbers, such as {rate: 16000, scales: [0, 1, 0]}",
    .keys = &schema_line,
    .values = SOME_OF(&schema_number),
};
static const Schema data_name = {
    .what = "a path inside the model's folder",
    .pattern = "(?!(.*/)?\\.\\.(/|$)|(.*/)?\\.$)[^/\\s\\p{C}]([^\\p{C}]{0,200}[^/\\s\\p{C}])?",
};
static const Schema data_files = {
    .what = "a mapping of the names that the model uses to files",
    .keys = &data_name,
    .values = &schema_line,
};

static const Field case_fields[] = {
    {"name", &model_name_schema, FALSE},
    {"model", &schema_line, FALSE},
    {"inputs", &tensor_files_schema, FALSE},
    {"expected", &tensor_files_schema, FALSE},
    {"shapes", &shapes, FALSE},
    {"values", &values, FALSE},
    {"data", &data_files, FALSE},
    VERDICT_FIELDS,
    {"script", &schema_line, FALSE},
    {"files", LIST_OF(&schema_line), FALSE},
    {"expect", &schema_line, FALSE},
    {0},
};

const Schema smoke_schema = {
    .what = "a list of cases",
    .items = &(const Schema){.what = "{model: FILE}", .fields = case_fields},
};

/* The file's name without its ending, as far as a case's name can hold it. */
static char *name_after(const char *path)
{
    g_autofree char *file = g_path_get_basename(path);
    const char *dot = strrchr(file, '.');
    GString *name = g_string_new(NULL);
    for (const char *at = file; *at && at != dot && name->len < LONGEST_NAME; at++) {
        if (name->len ? g_ascii_isalnum(*at) : g_ascii_isalpha(*at))
            g_string_append_c(name, g_ascii_tolower(*at));
        else if (name->len && !g_str_has_suffix(name->str, "-"))
            g_string_append_c(name, '-');
    }
    if (g_str_has_suffix(name->str, "-"))
        g_string_truncate(name, name->len - 1);
    if (!name->len)
        g_string_assign(name, "model");
    return g_string_free(name, FALSE);
}

static Node *subject_of(const Node *smoke_case)
{
    return node_get(smoke_case, node_get(smoke_case, "script") ? "script" : "model");
}

static void check_kind(const Node *smoke_case, Diagnostics *diagnostics)
{
    const Node *subject = subject_of(smoke_case);
    if (!subject) {
        diagnose(diagnostics, smoke_case->at, "smoke has no 'model'; add it, or a Python 'script'");
        return;
    }
    EACH (const Node, value, smoke_case->children) {
        gboolean for_script = g_strv_contains(WORDS("script", "files", "expect"), value->key);
        if (for_script != g_str_equal(subject->key, "script") &&
            !g_strv_contains(WORDS("name", "timeout"), value->key))
            diagnose(diagnostics, value->key_at, "a case with a '%s' has no '%s'; remove it",
                     subject->key, value->key);
    }
}

static void settle_name(Node *smoke_case, GHashTable *taken, Diagnostics *diagnostics)
{
    const Node *file = subject_of(smoke_case);
    if (!node_get(smoke_case, "name")) {
        g_autofree char *name = name_after(file->text);
        node_set(smoke_case, "name", node_new_text(name, file->at));
    }
    const Node *name = node_get(smoke_case, "name");
    if (!g_hash_table_add(taken, name->text))
        diagnose(diagnostics, name->at, "the name '%s' is taken; give this case another 'name'",
                 name->text);
}

static void settle_tensors(Node *smoke_case, Diagnostics *diagnostics)
{
    for (const char *const *key = WORDS("inputs", "expected", "shapes", "values", "data"); *key;
         key++)
        tensors_settle(node_get(smoke_case, *key), diagnostics);

    g_autofree char *format = model_file_ending(node_get(smoke_case, "model"));
    if (!node_get(smoke_case, "expected")) {
        if (!model_reference_file(format, "model.py"))
            diagnose(
                diagnostics, smoke_case->at,
                "envgen cannot work out what a .%.80s model should give; add %s'expected', as %s",
                format, node_get(smoke_case, "inputs") ? "" : "'inputs' and ",
                tensor_files_schema.what);
        return;
    }
    if (!node_get(smoke_case, "inputs"))
        diagnose(diagnostics, smoke_case->at,
                 "the case has no 'inputs' that give what is 'expected'; add them, as %s",
                 tensor_files_schema.what);
    for (const char *const *key = WORDS("shapes", "values"); *key; key++) {
        if (node_get(smoke_case, *key))
            diagnose(diagnostics, node_get(smoke_case, *key)->key_at,
                     "'%s' is for made-up inputs, which have no 'expected'; remove one of the two",
                     *key);
    }
}

/* Does PATH stay in the folder of MODEL, or of the file that MODEL is a link to? Hugging Face's
 * cache has links for both. */
static gboolean is_beside(const Node *path, const Node *model)
{
    g_autofree char *folder_text = g_path_get_dirname(model->text);
    g_autoptr(Node) folder = node_new_text(folder_text, model->at);
    g_autofree char *named = origin_locate(folder), *real = origin_locate(model);
    g_autofree char *located = origin_locate(path);
    g_autoptr(GFile) file = g_file_new_for_path(located), top = g_file_new_for_path(named);
    g_autoptr(GFile) target = g_file_new_for_path(real), blobs = g_file_get_parent(target);
    return g_file_has_prefix(file, top) || g_file_has_parent(file, blobs);
}

/* Adds to `data` the files that the model names. A stranger's model must not make us ship a file
 * from outside its folder. */
static void find_data(Node *smoke_case, const Outline *outline, Diagnostics *diagnostics)
{
    const Node *model = node_get(smoke_case, "model"), *given = node_get(smoke_case, "data");
    g_autofree char *folder = g_path_get_dirname(model->text);
    g_autoptr(Node) data = given ? node_copy(given) : node_new(NODE_MAPPING, model->at);
    for (GTreeNode *file = g_tree_node_first(outline->data_files);
         file && data->children->len <= MOST_MODEL_FILES; file = g_tree_node_next(file)) {
        g_autofree char *name = g_utf8_make_valid(g_tree_node_key(file), -1);
        g_autoptr(Node) checked = node_new_text(name, model->at);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!node_get(data, name) &&
            schema_check(&data_name, checked, "a file of the model's weights", diagnostics) &&
            !is_beside(node_set_text(data, name, path), model))
            diagnose(diagnostics, model->at,
                     "%s is a link that leaves the model's folder; if it is to be shipped, name it "
                     "under 'data'",
                     path);
    }
    g_autofree char *format = model_file_ending(model);
    g_autofree char *own = g_strconcat("model.", format, NULL);
    if (node_get(data, own))
        diagnose(diagnostics, model->at,
                 "the model is shipped as %s, so its weights need a name other than %s", own, own);
    node_sort_keys(data);
    if (data->children->len)
        node_set(smoke_case, "data", g_steal_pointer(&data));
}

static void check_files(const Node *root, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) files = smoke_files(root);
    if (files->len > MOST_MODEL_FILES) {
        diagnose(diagnostics, node_get(root, "smoke")->key_at,
                 "the cases name %u files, and the limit is %d; remove some, or save each model's "
                 "weights in one file",
                 files->len, MOST_MODEL_FILES);
        return;
    }
    EACH (const Node, path, files)
        model_file_check(path, diagnostics);
}

static void move_scripts(Node *root, Node *scripts)
{
    Node *cases = node_get(root, "smoke");
    for (unsigned i = 0; cases && i < cases->children->len;) {
        if (node_get(cases->children->pdata[i], "script"))
            g_ptr_array_add(scripts->children, g_ptr_array_steal_index(cases->children, i));
        else
            i++;
    }
}

void smoke_settle(Node *root, Node *scripts, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    EACH (const Node, smoke_case, node_children(root, "smoke"))
        check_kind(smoke_case, diagnostics);
    if (diagnostics_count(diagnostics) > before) {
        node_remove(root, "smoke");
        return;
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Node, smoke_case, node_children(root, "smoke")) {
        settle_name(smoke_case, taken, diagnostics);
        if (node_get(smoke_case, "model"))
            settle_tensors(smoke_case, diagnostics);
    }
    check_files(root, diagnostics);
    move_scripts(root, scripts);
    if (diagnostics_count(diagnostics) > before)
        return;
    EACH (Node, smoke_case, node_children(root, "smoke")) {
        g_auto(Outline) outline = model_outline(node_get(smoke_case, "model"));
        model_tensors_check_case(smoke_case, &outline, diagnostics);
        if (outline.data_files)
            find_data(smoke_case, &outline, diagnostics);
    }
    check_files(root, diagnostics);
}

GPtrArray *smoke_files(const Node *root)
{
    GPtrArray *files = g_ptr_array_new();
    EACH (const Node, smoke_case, node_children(root, "smoke")) {
        g_ptr_array_add(files, subject_of(smoke_case));
        for (const char *const *key = WORDS("data", "inputs", "expected", "files"); *key; key++)
            g_ptr_array_extend(files, (GPtrArray *)node_children(smoke_case, *key), NULL, NULL);
    }
    return files;
}
