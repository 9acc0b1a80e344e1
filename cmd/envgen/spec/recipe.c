#include "spec/recipe.h"

#include "spec/options.h"
#include "spec/yaml.h"

static const Schema word = {
    .what = "one word of letters, digits and ._+-",
    .pattern = "[A-Za-z0-9][A-Za-z0-9._+-]*",
};
static const Schema branch = {
    .what = "a branch's name, such as main",
    .pattern = "(?!.*\\.\\.)[^-/\\s\\p{Cc}~^:?*[\\\\][^\\s\\p{Cc}~^:?*[\\\\]*",
};
static const Schema argument = {.what = "text", .pattern = "[^\\p{Cc}]{0,1000}"};
static const Schema option_values = {
    .what = "a mapping of options to values",
    .keys = &schema_name,
    .values = &schema_anything,
};
static const Schema known_versions = {
    .what = "a mapping of recipes to lists of versions",
    .keys = &schema_name,
    .values = SOME_OF(&schema_version),
};

static const Field source_fields[] = {
    {"debian", &schema_archive_path, FALSE},
    {"date",
     &(const Schema){.what = "a day, such as 2026-01-31", .pattern = "[0-9]{4}(-[0-9]{2}){2}"},
     FALSE},
    {"url", SOME_OF(&schema_url), FALSE},
    {"sha256", &schema_sha256, FALSE},
    {"git", &schema_git_url, FALSE},
    {"commit", &schema_commit, FALSE},
    {"branch", &branch, FALSE},
    {0},
};
static const Field contained_fields[] = {
    {"name", &word, TRUE},
    {"version", &schema_version, FALSE},
    {"licence", &schema_line, TRUE},
    {0},
};
static const Field release_fields[] = {
    {"source", &(const Schema){.what = "{url: ..., sha256: ...}", .fields = source_fields}, FALSE},
    {"unpack", LIST_OF(&schema_inner_path), FALSE},
    {"patches", LIST_OF(&schema_inner_path), FALSE},
    {"works-with", &known_versions, FALSE},
    {"contains", LIST_OF_MAPPINGS("{name: NAME, licence: LICENCE}", contained_fields), FALSE},
    {0},
};
static const Schema releases = {
    .what = "a mapping of versions to releases, such as {\"1.0\": {}}",
    .keys = &schema_version,
    .values = &(const Schema){.what = "a mapping, even if only {}", .fields = release_fields},
};

static const Field need_fields[] = {
    {"recipe", &schema_name, FALSE},     {"tool", &schema_name, FALSE},
    {"package", &schema_package, FALSE}, {"when", &condition_schema, FALSE},
    {"with", &option_values, FALSE},     {0},
};
static const Field requirement_fields[] = {
    {"board", ONE_OF("neon"), FALSE},
    {"option", &condition_schema, FALSE},
    {"when", &condition_schema, FALSE},
    {0},
};
static const Field opened_fields[] = {
    {"library", &word, TRUE},
    {"when", &condition_schema, FALSE},
    {0},
};
static const Field smoke_fields[] = {
    {"name", &word, TRUE},
    {"run", SOME_OF(&argument), TRUE},
    {"expect", &schema_line, FALSE},
    {"hardware", &schema_line, FALSE},
    {"when", &condition_schema, FALSE},
    {0},
};

static const Field recipe_fields[] = {
    {"format", &schema_format, FALSE},
    {"summary", &schema_line, TRUE},
    {"licence", &schema_line, TRUE},
    {"licence-files", LIST_OF(&schema_inner_path), FALSE},
    {"systems", LIST_OF(ONE_OF("linux", "windows", "android")), FALSE},
    {"releases", &releases, TRUE},
    {"options", &options_schema, FALSE},
    {"requires", LIST_OF_MAPPINGS("{board: neon}", requirement_fields), FALSE},
    {"needs", LIST_OF_MAPPINGS("{recipe: NAME}, {tool: NAME} or {package: NAME}", need_fields),
     FALSE},
    {"tool", MAPPING_OF({"program", &word, TRUE}, {"package", &schema_package, FALSE}), FALSE},
    {"installs", LIST_OF(&schema_inner_path), FALSE},
    {"opens", LIST_OF_MAPPINGS("{library: libNAME.so}", opened_fields), FALSE},
    {"smoke", LIST_OF_MAPPINGS("{name: NAME, run: [bin/PROGRAM]}", smoke_fields), FALSE},
    {0},
};

gboolean recipe_has_file(const Recipe *recipe, const char *path)
{
    EACH (const RecipeFile, file, recipe->files) {
        if (g_str_equal(file->path, path))
            return TRUE;
    }
    return FALSE;
}

const Node *recipe_need_name(const Node *need)
{
    return node_get(need, node_get(need, "tool") ? "tool" : "recipe");
}

static void check_has_one(const Node *item, const char *const *keys, Diagnostics *diagnostics)
{
    unsigned count = 0;
    for (const char *const *key = keys; *key; key++)
        count += node_get(item, *key) != NULL;
    g_autofree char *all = g_strjoinv(", ", (char **)keys);
    if (count != 1)
        diagnose(diagnostics, item->at, "this is of no one kind; give it just one of: %s", all);
}

static void check_source(const Node *source, Diagnostics *diagnostics)
{
    gboolean is_git = node_get(source, "git") != NULL;
    const char *const *others =
        is_git ? WORDS("debian", "date", "url", "sha256") : WORDS("commit", "branch");
    for (const char *const *key = others; *key; key++) {
        if (node_get(source, *key))
            diagnose(diagnostics, node_get(source, *key)->key_at,
                     "a source %s 'git' has no '%s'; remove it", is_git ? "with" : "without", *key);
    }
    if (is_git)
        check_has_one(source, WORDS("commit", "branch"), diagnostics);
    else if (!node_get(source, "debian") && !node_get(source, "url"))
        diagnose(diagnostics, source->at,
                 "the source has no address; add 'url', 'debian' or 'git'");
    else if (!node_get(source, "sha256"))
        diagnose(diagnostics, source->at, "a download needs its 'sha256'; add it");
}

static void check_releases(const Recipe *recipe, Diagnostics *diagnostics)
{
    const Node *all = node_get(recipe->root, "releases");
    if (!all->children->len)
        diagnose(diagnostics, all->at, "there is no release; add one, such as \"1.0\": {}");

    EACH (const Node, release, all->children) {
        const Node *source = node_get(release, "source");
        if (source)
            check_source(source, diagnostics);
        if (!source && (node_get(release, "patches") || node_get(release, "unpack") ||
                        node_get(recipe->root, "licence-files")))
            diagnose(
                diagnostics, release->key_at,
                "'patches', 'unpack' and 'licence-files' need a source; add one, or remove them");
        EACH (const Node, patch, node_children(release, "patches")) {
            if (!recipe_has_file(recipe, patch->text))
                diagnose(diagnostics, patch->at,
                         "the recipe has no file '%s'; give its path from the recipe's folder",
                         patch->text);
        }
    }
}

static void check_conditional_items(const Node *root, Diagnostics *diagnostics)
{
    const Node *options = node_get(root, "options");
    EACH (Node, need, node_children(root, "needs")) {
        check_has_one(need, WORDS("recipe", "tool", "package"), diagnostics);
        condition_check(options, node_get(need, "when"), diagnostics);
    }
    EACH (Node, opened, node_children(root, "opens"))
        condition_check(options, node_get(opened, "when"), diagnostics);
    EACH (Node, requirement, node_children(root, "requires")) {
        check_has_one(requirement, WORDS("board", "option"), diagnostics);
        condition_check(options, node_get(requirement, "when"), diagnostics);
        condition_check(options, node_get(requirement, "option"), diagnostics);
    }
}

static void check_smoke_cases(const Node *root, Diagnostics *diagnostics)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Node, smoke_case, node_children(root, "smoke")) {
        condition_check(node_get(root, "options"), node_get(smoke_case, "when"), diagnostics);
        const Node *name = node_get(smoke_case, "name");
        if (!g_hash_table_add(names, name->text))
            diagnose(diagnostics, name->at, "there is already a case '%s'; rename one", name->text);
        schema_check(&schema_inner_path, node_children(smoke_case, "run")->pdata[0], "the program",
                     diagnostics);
    }
}

Recipe *recipe_load(const char *folder, Location named_at, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    g_autofree char *path = g_build_filename(folder, "recipe.yaml", NULL);
    g_autoptr(Node) root = yaml_read_mapping(path, named_at, diagnostics);
    if (!root || !schema_check(&(Schema){.fields = recipe_fields}, root, "the recipe", diagnostics))
        return NULL;

    g_autoptr(Recipe) recipe = g_new0(Recipe, 1);
    recipe->name = g_path_get_basename(folder);
    recipe->files = recipe_files_read(folder, root->at, diagnostics);
    recipe->root = g_steal_pointer(&root);
    if (!recipe_has_file(recipe, "build.sh"))
        diagnose(diagnostics, recipe->root->at, "the recipe has no build.sh; add one to %s",
                 folder);
    check_releases(recipe, diagnostics);
    options_check_declarations(node_get(recipe->root, "options"), diagnostics);
    check_conditional_items(recipe->root, diagnostics);
    check_smoke_cases(recipe->root, diagnostics);
    return diagnostics_count(diagnostics) == before ? g_steal_pointer(&recipe) : NULL;
}

void recipe_free(Recipe *recipe)
{
    g_ptr_array_unref(recipe->files);
    node_free(recipe->root);
    g_free(recipe->name);
    g_free(recipe);
}
