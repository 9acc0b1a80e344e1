#include "planner/description.h"

#include "base/text.h"
#include "planner/resolved-profile.h"
#include "spec/secrets.h"
#include "yaml/node-json.h"
#include "yaml/yaml.h"

static void give_yaml(Step *step, const char *path, const Node *node)
{
    char *text = yaml_format(node);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    files_add(step->files, path, content);
}

/* What lies deep, such as a component's needs, takes one line. No string holds a line's end. */
static void give_json(Step *step, const char *path, const json_t *json)
{
    g_autofree char *dumped = json_dumps(json, JSON_INDENT(2) | JSON_SORT_KEYS);
    g_autoptr(GRegex) deep = g_regex_new("\\n( {8,}+(?!{)| {6}(?=[]}]))", 0, 0, NULL);
    g_autofree char *folded = g_regex_replace_literal(deep, dumped, -1, 0, "", 0, NULL);
    char *text = g_strconcat(folded, "\n", NULL);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    files_add(step->files, path, content);
}

/* Where a local source lies must not reach the tarball. */
static void hide_paths(Node *node)
{
    if (node_get(node_get(node, "source"), "path"))
        node_set_text(node_get(node, "source"), "path", "inputs/source");
    EACH (Node, child, node->children)
        hide_paths(child);
}

static void give_recipe(Step *step, const Recipe *recipe)
{
    g_autofree char *description = g_build_filename("recipes", recipe->name, "recipe.yaml", NULL);
    g_autoptr(Node) root = node_copy(recipe->root);
    hide_paths(root);
    secrets_hide(root);
    give_yaml(step, description, root);
    EACH (const RecipeFile, file, recipe->files) {
        g_autofree char *path = g_build_filename("recipes", recipe->name, file->path, NULL);
        files_add(step->files, path, file->content);
    }
}

void description_give_json(Step *step, const char *path, const Node *node)
{
    json_auto_t *json = node_json_of_texts(node);
    give_json(step, path, json);
}

static json_t *component_json(const Component *component)
{
    const Node *recipe = component->recipe->root;
    g_autoptr(Node) release = node_copy(component->release);
    hide_paths(release);
    secrets_hide(release);
    json_t *needs = json_array();
    EACH (const Component, library, component->libraries)
        json_array_append_new(needs, json_string(library->recipe->name));
    json_t *opens = json_array();
    g_autoptr(GPtrArray) opened = component_items(component, "opens");
    EACH (const Node, item, opened)
        json_array_append_new(opens, json_string(node_text(item, "library", "")));

    json_t *json = json_pack(
        "{ss ss ss sb sb sb so so so}", "version", release->key, "summary",
        node_text(recipe, "summary", ""), "licence", component_fact(component, "licence")->text,
        "board", component->for_board, "host", component->for_host, "requested", component->whole,
        "needs", needs, "opens", opens, "options", node_json_of_texts(component->options));
    if (node_get(recipe, "cpe"))
        json_object_set_new(json, "cpe", node_json_of_texts(node_get(recipe, "cpe")));
    for (const char *const *key = WORDS("source", "patches", "contains"); *key; key++) {
        if (node_get(release, *key))
            json_object_set_new(json, *key, node_json_of_texts(node_get(release, *key)));
    }
    return json;
}

/* Whether each of the sysroot's packages is known to be Debian's own. */
static gboolean sysroot_is_debian(const Profile *profile)
{
    const Node *debian = node_get(profile->sysroot, "debian");
    return debian && !node_get(debian, "key") && !node_children(debian, "repositories")->len;
}

static void give_components(const Plan *plan, Step *step)
{
    json_t *components = json_object();
    EACH (const Component, component, plan->components)
        json_object_set_new(components, component->recipe->name, component_json(component));
    json_auto_t *json =
        json_pack("{ss ss ss so}", "name", plan->profile->name, "cpu",
                  plan->profile->board.cpu->name, "sysroot-vendor",
                  sysroot_is_debian(plan->profile) ? "debian" : "", "components", components);

    give_json(step, "components.json", json);
}

void description_give(const Plan *plan, Step *package)
{
    g_autoptr(Node) profile = resolved_profile_portable(plan);
    give_yaml(package, "profile.yaml", profile);
    g_autoptr(GPtrArray) recipes = resolved_profile_own_recipes(plan);
    EACH (const Recipe, recipe, recipes)
        give_recipe(package, recipe);

    give_components(plan, package);

    /* Only the packages themselves say which of them a file of the sysroot is from. */
    const Step *debs = plan_find(plan, "debs-", "sysroot");
    if (debs)
        step_need(package, debs);
    step_set(package, "SYSROOT_DEBS", debs ? debs->name : "");
}
