#include "spec/recipe.h"

#include "base/files.h"
#include "spec/model-files.h"
#include "spec/options.h"
#include "spec/release.h"
#include "yaml/yaml.h"

static const Schema argument = {.what = "text", .pattern = "[^\\p{Cc}]{0,1000}"};
static const Schema option_values = {
    .what = "a mapping of options to values",
    .keys = &schema_name,
    .values = &schema_anything,
};

const Schema python_package_schema = {.what = "NAME==VERSION", .pattern = PYTHON_PACKAGE_PATTERN};
const Schema python_requirement_schema = {
    .what = "a Python package, such as numpy or numpy<2",
    .pattern = PYTHON_NAME_PATTERN "(([<>]=?|[=!~]=)[0-9][0-9a-z.*]*,?)*",
};

static const Field need_fields[] = {
    {"recipe", &schema_name, FALSE},
    {"tool", &schema_name, FALSE},
    {"package", &schema_package, FALSE},
    {"when", &condition_schema, FALSE},
    {"with", &option_values, FALSE},
    {"ship", &schema_boolean, FALSE},
    {0},
};
static const Field requirement_fields[] = {
    {"board", ONE_OF("neon", "neon-if-arm"), FALSE},
    {"toolchain", ONE_OF("c++"), FALSE},
    {"link", ONE_OF("dynamic"), FALSE},
    {"option", &condition_schema, FALSE},
    {"when", &condition_schema, FALSE},
    {0},
};
static const Field opened_fields[] = {
    {"library", &schema_word, TRUE},
    {"when", &condition_schema, FALSE},
    {0},
};
static const Field smoke_fields[] = {
    {"name", &schema_word, TRUE},
    {"run", SOME_OF(&argument), TRUE},
    {"expect", &schema_line, FALSE},
    {"hardware", &schema_line, FALSE},
    {"when", &condition_schema, FALSE},
    {"timeout", &seconds_schema, FALSE},
    {0},
};
static const Field runner_fields[] = {
    {"backend", SOME_OF(&schema_word), TRUE},
    {"format", SOME_OF(&schema_name), TRUE},
    {"run", SOME_OF(&argument), TRUE},
    {"hardware", &schema_line, FALSE},
    {"when", &condition_schema, FALSE},
    {"operators", &schema_inner_path, FALSE},
    {0},
};

static const Field recipe_fields[] = {
    {"format", &schema_format, FALSE},
    {"summary", &schema_line, TRUE},
    {"licence", &schema_line, TRUE},
    {"licence-files", LIST_OF(&schema_inner_path), FALSE},
    {"cpe", &schema_cpe, FALSE},
    {"systems", LIST_OF(ONE_OF("linux", "windows", "android")), FALSE},
    {"releases", &releases_schema, TRUE},
    {"options", &options_schema, FALSE},
    {"requires", LIST_OF_MAPPINGS("{board: neon}", requirement_fields), FALSE},
    {"needs", LIST_OF_MAPPINGS("{recipe: NAME}, {tool: NAME} or {package: NAME}", need_fields),
     FALSE},
    {"tool", MAPPING_OF({"program", &schema_word, TRUE}, {"package", &schema_package, FALSE}),
     FALSE},
    {"installs", LIST_OF(&schema_inner_path), FALSE},
    {"opens", LIST_OF_MAPPINGS("{library: libNAME.so}", opened_fields), FALSE},
    {"smoke", LIST_OF_MAPPINGS("{name: NAME, run: [bin/PROGRAM]}", smoke_fields), FALSE},
    {"runners",
     LIST_OF_MAPPINGS("{backend: NAME, format: ENDING, run: [bin/PROGRAM]}", runner_fields), FALSE},
    {"trim",
     MAPPING_OF({"format", &schema_name, TRUE}, {"converts-to", &schema_name, FALSE},
                {"when", &condition_schema, FALSE}),
     FALSE},
    {"python",
     MAPPING_OF({"package", &python_package_schema, FALSE},
                {"builds-with", LIST_OF(&python_requirement_schema), FALSE},
                {"requires", LIST_OF(&python_requirement_schema), FALSE},
                {"when", &condition_schema, FALSE}),
     FALSE},
    {0},
};

const Schema recipe_schema = {.fields = recipe_fields};

static gboolean has_path(const Recipe *recipe, const char *path)
{
    EACH (const RecipeFile, file, recipe->files) {
        if (g_str_equal(file->path, path))
            return TRUE;
    }
    return FALSE;
}

const char *recipe_path_in_release(const Recipe *recipe, const char *version, const char *path)
{
    g_autofree char *top = g_strndup(path, strcspn(path, "/"));
    if (path[strlen(top)] && node_get(node_get(recipe->root, "releases"), top))
        return g_str_equal(top, version) ? path + strlen(top) + 1 : NULL;
    g_autofree char *replacement = g_build_filename(version, path, NULL);
    return has_path(recipe, replacement) ? NULL : path;
}

gboolean recipe_has_file(const Recipe *recipe, const char *version, const char *path)
{
    g_autofree char *own = g_build_filename(version, path, NULL);
    return has_path(recipe, own) ||
           (has_path(recipe, path) && recipe_path_in_release(recipe, version, path) == path);
}

const Node *recipe_need_name(const Node *need)
{
    return node_get(need, node_get(need, "tool") ? "tool" : "recipe");
}

static void check_release(const Recipe *recipe, const Node *release, Diagnostics *diagnostics)
{
    release_check_sources(release, diagnostics);
    if (!node_get(release, "source") && !node_get(release, "prebuilt") &&
        (node_get(release, "patches") || node_get(release, "unpack") ||
         node_get(release, "licence-files") || node_get(recipe->root, "licence-files")))
        diagnose(diagnostics, release->key_at,
                 "'patches', 'unpack' and 'licence-files' need a source; add one, or remove them");
    EACH (const Node, patch, node_children(release, "patches")) {
        if (!recipe_has_file(recipe, release->key, patch->text))
            diagnose(diagnostics, patch->at,
                     "the recipe has no file '%s'; give its path from the recipe's folder",
                     patch->text);
    }
}

static void check_releases(const Recipe *recipe, Diagnostics *diagnostics)
{
    const Node *all = node_get(recipe->root, "releases");
    if (!all->children->len)
        diagnose(diagnostics, all->at, "there is no release; add one, such as \"1.0\": {}");

    gboolean is_tool = node_get(recipe->root, "tool") != NULL;
    gboolean all_build = TRUE;
    EACH (const Node, release, all->children) {
        check_release(recipe, release, diagnostics);
        all_build &= recipe_has_file(recipe, release->key, "build.sh") ||
                     (is_tool && recipe_has_file(recipe, release->key, "host.sh"));
    }
    g_autofree char *folder = g_path_get_dirname(recipe->root->at.file);
    if (!all_build)
        diagnose(diagnostics, recipe->root->at, "the recipe has no build.sh; add one to %s",
                 folder);
}

/* The recipe's options, and `version` as if it were one more. */
static Node *askable(const Node *root)
{
    const Node *options = node_get(root, "options");
    Node *all = options ? node_copy(options) : node_new(NODE_MAPPING, root->at);
    Node *version = node_new(NODE_MAPPING, root->at);
    g_autofree const char **versions = node_words(node_get(root, "releases"));
    node_set_text(version, "type", "choice");
    node_set_words(version, "choices", versions);
    node_set(all, "version", version);
    return all;
}

static void check_conditional_items(const Node *root, Diagnostics *diagnostics)
{
    g_autoptr(Node) subjects = askable(root);
    for (const char *const *key = WORDS("needs", "opens", "requires", "smoke", "runners"); *key;
         key++) {
        EACH (const Node, item, node_children(root, *key))
            condition_check(subjects, node_get(item, "when"), diagnostics);
    }
    for (const char *const *key = WORDS("trim", "python"); *key; key++)
        condition_check(subjects, node_get(node_get(root, *key), "when"), diagnostics);
    EACH (const Node, need, node_children(root, "needs")) {
        schema_check_has_one(need, WORDS("recipe", "tool", "package"), diagnostics);
        if (node_get(need, "ship") && !node_get(need, "recipe"))
            diagnose(diagnostics, node_get(need, "ship")->key_at,
                     "only a 'recipe' can be shipped; remove this");
    }
    EACH (const Node, requirement, node_children(root, "requires")) {
        schema_check_has_one(requirement, WORDS("board", "toolchain", "link", "option"),
                             diagnostics);
        condition_check(subjects, node_get(requirement, "option"), diagnostics);
    }
}

static void check_program(const Node *item, Diagnostics *diagnostics)
{
    Node *program = node_children(item, "run")->pdata[0];
    if (schema_check(&schema_inner_path, program, "the program", diagnostics) &&
        strstr(program->text, " -"))
        diagnose(diagnostics, program->at,
                 "no shell splits this into words; write a list, as [bin/app, --version]");
}

static void check_smoke_cases(const Recipe *recipe, Diagnostics *diagnostics)
{
    const Node *root = recipe->root;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Node, smoke_case, node_children(root, "smoke")) {
        const Node *name = node_get(smoke_case, "name");
        if (!g_hash_table_add(names, name->text))
            diagnose(diagnostics, name->at, "there is already a case '%s'; rename one", name->text);
        check_program(smoke_case, diagnostics);
    }
    EACH (const Node, runner, node_children(root, "runners")) {
        check_program(runner, diagnostics);
        const Node *list = node_get(runner, "operators");
        if (list && !recipe_file(recipe, list->text))
            diagnose(diagnostics, list->at, "the recipe has no file %s; add it", list->text);
    }
}

static void check_trim(const Recipe *recipe, Diagnostics *diagnostics)
{
    const Node *trim = node_get(recipe->root, "trim");
    for (const char *const *script = WORDS("trim/models.sh", "trim/build.sh"); trim && *script;
         script++) {
        if (!recipe_file(recipe, *script))
            diagnose(diagnostics, trim->key_at, "the recipe has no file %s; add it", *script);
    }
    const Node *format = node_get(trim, "format");
    if (node_get(trim, "converts-to") && !model_reference_file(format->text, "wheels.txt"))
        diagnose(diagnostics, format->at,
                 "envgen has no official runtime to convert .%s models with; remove 'converts-to'",
                 format->text);
}

Recipe *recipe_new(const char *name, Node *root, GPtrArray *files, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    g_autoptr(Recipe) recipe = g_new(Recipe, 1);
    *recipe = (Recipe){g_strdup(name), root, files, FALSE};
    if (!schema_check(&recipe_schema, root, "the recipe", diagnostics))
        return NULL;
    check_releases(recipe, diagnostics);
    options_check_declarations(node_get(root, "options"), diagnostics);
    check_conditional_items(root, diagnostics);
    check_smoke_cases(recipe, diagnostics);
    check_trim(recipe, diagnostics);
    return diagnostics_count(diagnostics) == before ? g_steal_pointer(&recipe) : NULL;
}

Recipe *recipe_load(const char *folder, Location named_at, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    g_autofree char *path = g_build_filename(folder, "recipe.yaml", NULL);
    Node *root = yaml_read_mapping(path, named_at, diagnostics);
    if (!root)
        return NULL;
    g_autofree char *name = g_path_get_basename(folder);
    GPtrArray *files = recipe_files_read(folder, root->at, diagnostics);
    g_autoptr(Recipe) recipe = recipe_new(name, root, files, diagnostics);
    if (!recipe || diagnostics_count(diagnostics) > before)
        return NULL;
    recipe->is_shipped = g_str_has_prefix(folder, SHIPPED);
    return g_steal_pointer(&recipe);
}

GBytes *recipe_file(const Recipe *recipe, const char *path)
{
    EACH (const RecipeFile, file, recipe->files) {
        if (g_str_equal(file->path, path))
            return file->content;
    }
    return NULL;
}

void recipe_free(Recipe *recipe)
{
    g_ptr_array_unref(recipe->files);
    node_free(recipe->root);
    g_free(recipe->name);
    g_free(recipe);
}
