#include "planner/resolved-profile.h"

#include "base/files.h"
#include "planner/model-steps.h"
#include "spec/filesystem.h"
#include "spec/models.h"
#include "spec/origin.h"
#include "spec/secrets.h"
#include "spec/smoke.h"

static Node *ensure_mapping(Node *mapping, const char *key)
{
    if (!node_get(mapping, key))
        node_set(mapping, key, node_new(NODE_MAPPING, mapping->at));
    return node_get(mapping, key);
}

static Node *spell_out(const Plan *plan)
{
    const Profile *profile = plan->profile;
    Node *root = node_new(NODE_MAPPING, profile->root->at);
    node_set_text(root, "format", "1")->literal = TRUE;
    node_merge(root, profile->root);
    node_set_text(root, "format", "1")->literal = TRUE;
    node_remove(node_get(root, "board"), "format");
    EACH (const Node, smoke_case, profile->scripts->children)
        g_ptr_array_add(node_get(root, "smoke")->children, node_copy(smoke_case));
    node_set_text(root, "base", profile->base);
    node_set_text(ensure_mapping(root, "toolchain"), "kind", profile->toolchain_kind);
    node_set_text(ensure_mapping(root, "build"), "tuned", profile->tuned ? "true" : "false")
        ->literal = TRUE;

    EACH (const Component, component, plan->components) {
        if (!component->request)
            continue;
        Node *entry = ensure_mapping(node_get(root, "stack"), component->recipe->name);
        node_set_text(entry, "version", component->release->key);
        node_merge(entry, component->options);
    }
    secrets_hide(root);
    return root;
}

/* The mappings that have KEY, of those that can name a file: origins, and their repositories. */
static GPtrArray *holders_of(const Node *root, const char *key)
{
    const Node *board = node_get(root, "board");
    Node *origins[] = {node_get(root, "toolchain"), node_get(board, "rootfs"),
                       node_get(board, "sysroot"), node_get(board, "emulator")};
    GPtrArray *holders = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(origins); i++) {
        g_autoptr(GPtrArray) mappings = filesystem_repositories(node_get(origins[i], "debian"));
        g_ptr_array_add(mappings, origins[i]);
        EACH (Node, mapping, mappings) {
            if (node_get(mapping, key))
                g_ptr_array_add(holders, mapping);
        }
    }
    return holders;
}

/* Takes TEXT. */
static void replace_text(Node *node, char *text)
{
    g_free(node->text);
    node->text = text;
}

static void make_absolute(Node *path)
{
    g_autofree char *absolute = origin_locate(path);
    replace_text(path, g_filename_display_name(absolute));
}

/* A model's ending tells its format, and what a link leads to may have none. */
static void make_folder_absolute(Node *path)
{
    g_autofree char *name = g_path_get_basename(path->text);
    replace_text(path, g_path_get_dirname(path->text));
    make_absolute(path);
    replace_text(path, g_build_filename(path->text, name, NULL));
}

Node *resolved_profile(const Plan *plan)
{
    Node *root = spell_out(plan);
    EACH (Node, folder, node_children(root, "recipes"))
        make_absolute(folder);
    EACH (const Node, project, node_children(root, "projects")) {
        Node *source = node_get(project, "source");
        Node *path = source->text ? source : node_get(source, "path");
        if (path)
            make_absolute(path);
        EACH (Node, patch, node_children(project, "patches"))
            make_folder_absolute(patch);
    }
    for (const char *const *key = WORDS("path", "key"); *key; key++) {
        g_autoptr(GPtrArray) holders = holders_of(root, *key);
        EACH (const Node, holder, holders)
            make_absolute(node_get(holder, *key));
    }
    g_autoptr(GPtrArray) files = smoke_files(root);
    EACH (Node, path, files)
        make_folder_absolute(path);
    g_autoptr(GPtrArray) sources = models_files(root);
    EACH (Node, path, sources)
        make_absolute(path);
    return root;
}

static void add_recipe(const Plan *plan, GPtrArray *recipes, const char *name)
{
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    const Recipe *recipe =
        catalog_get(plan->stack->catalog, name, plan->profile->root->at, ignored);
    if (!recipe || g_ptr_array_find(recipes, recipe, NULL))
        return;
    g_ptr_array_add(recipes, (gpointer)recipe);
    /* Resolving a stack reads every recipe that is named, whether or not it is then built. */
    EACH (const Node, need, node_children(recipe->root, "needs")) {
        if (recipe_need_name(need))
            add_recipe(plan, recipes, recipe_need_name(need)->text);
    }
    EACH (const Node, release, node_children(recipe->root, "releases")) {
        EACH (const Node, known, node_children(release, "works-with"))
            add_recipe(plan, recipes, known->key);
    }
}

GPtrArray *resolved_profile_own_recipes(const Plan *plan)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    EACH (const Component, component, plan->components)
        add_recipe(plan, named, component->recipe->name);

    GPtrArray *own = g_ptr_array_new();
    EACH (Recipe, recipe, named) {
        if (!recipe->is_shipped)
            g_ptr_array_add(own, recipe);
    }
    return own;
}

/* Where the artifact has the step file that holds a repository's KEY. */
static char *key_among_steps(const Plan *plan, const Node *key)
{
    g_autoptr(GBytes) content = filesystem_read_key(key, NULL);
    EACH (const Step, step, plan->steps) {
        EACH_FILE (file, step->files) {
            const char *path = g_tree_node_key(file);
            if (content && g_str_has_prefix(path, "keys/") &&
                g_bytes_equal(content, g_tree_node_value(file)))
                return g_strconcat("steps/", path, NULL);
        }
    }
    return g_strdup("inputs/key");
}

static void set_list_of_one(Node *mapping, const char *key, const char *text)
{
    Node *list = node_new(NODE_LIST, mapping->at);
    g_ptr_array_add(list->children, node_new_text(text, mapping->at));
    node_set(mapping, key, list);
}

static void make_paths_portable(const Plan *plan, Node *root)
{
    g_autoptr(GPtrArray) origins = holders_of(root, "path");
    EACH (Node, origin, origins) {
        g_autofree char *path = g_strconcat("inputs/", origin->key, NULL);
        node_set_text(origin, "path", path);
    }
    g_autoptr(GPtrArray) repositories = holders_of(root, "key");
    EACH (Node, repository, repositories) {
        g_autofree char *path = key_among_steps(plan, node_get(repository, "key"));
        node_set_text(repository, "key", path);
    }
    g_autoptr(GPtrArray) files = smoke_files(root);
    g_ptr_array_extend_and_steal(files, models_files(root));
    EACH (Node, path, files) {
        const Input *input = model_input(plan, path);
        replace_text(path, input->shipped_at ? g_strconcat("../../", input->shipped_at, NULL)
                                             : g_strconcat("inputs/", input->name, NULL));
    }
    g_autoptr(GPtrArray) own = resolved_profile_own_recipes(plan);
    node_remove(root, "projects"); /* Their recipes are among the profile's own. */
    node_remove(root, "wheels");
    node_remove(root, "recipes");
    if (own->len)
        set_list_of_one(root, "recipes", "steps/recipes");
}

Node *resolved_profile_portable(const Plan *plan)
{
    Node *root = spell_out(plan);
    make_paths_portable(plan, root);
    /* The schema wraps every other lone item in its list. */
    const char *bundle = node_text(root, "bundle", NULL);
    if (bundle && !g_strv_contains(WORDS("auto", "all"), bundle))
        set_list_of_one(root, "bundle", bundle);
    node_sort_keys(root);
    return root;
}
