#include "planner/stack.h"

#include "planner/requirements.h"
#include "planner/versions.h"
#include "spec/options.h"
#include "spec/release.h"

enum { LONGEST_CHAIN = 100 };

typedef struct {
    Catalog *catalog;
    Diagnostics *diagnostics;
    GHashTable *by_name; /* of Component */
    GPtrArray *ordered;  /* of Component, each after all that it could need */
    GPtrArray *choosers; /* of Component: those settled so far whose release has `works-with` */
    GPtrArray *chain;    /* the names that led to the recipe being visited */
} Resolver;

static void component_free(gpointer pointer)
{
    Component *component = pointer;
    g_clear_pointer(&component->release, node_free);
    g_clear_pointer(&component->choices, node_free);
    node_free(component->options);
    node_free(component->packages);
    g_ptr_array_unref(component->libraries);
    g_ptr_array_unref(component->tools);
    g_free(component);
}

static gboolean check_chain(Resolver *resolver, const char *name, Location at)
{
    unsigned first = 0;
    if (g_ptr_array_find_with_equal_func(resolver->chain, name, g_str_equal, &first)) {
        g_autoptr(GString) cycle = g_string_new(NULL);
        for (unsigned i = first; i < resolver->chain->len; i++)
            g_string_append_printf(cycle, "%s -> ", (char *)resolver->chain->pdata[i]);
        diagnose(resolver->diagnostics, at,
                 "the recipes need each other in a cycle (%s%s); remove one of these needs",
                 cycle->str, name);
        return FALSE;
    }
    if (resolver->chain->len >= LONGEST_CHAIN) {
        diagnose(resolver->diagnostics, at, "more than %d recipes need one another; join some",
                 LONGEST_CHAIN);
        return FALSE;
    }
    return TRUE;
}

/* Orders by every need, whatever its condition: options are settled in that order, afterwards. */
static Component *visit(Resolver *resolver, const char *name, Location at)
{
    Component *component = g_hash_table_lookup(resolver->by_name, name);
    if (component || !check_chain(resolver, name, at))
        return component;
    const Recipe *recipe = catalog_get(resolver->catalog, name, at, resolver->diagnostics);
    if (!recipe)
        return NULL;

    g_ptr_array_add(resolver->chain, recipe->name);
    EACH (const Node, need, node_children(recipe->root, "needs")) {
        const Node *needed = recipe_need_name(need);
        gboolean own_tool = node_get(need, "tool") && g_str_equal(needed->text, name);
        if (needed && !own_tool)
            visit(resolver, needed->text, needed->at);
    }
    g_ptr_array_remove_index(resolver->chain, resolver->chain->len - 1);
    /* A misspelt name would silently turn off the check of its versions. */
    EACH (const Node, release, node_children(recipe->root, "releases")) {
        EACH (const Node, known, node_children(release, "works-with"))
            catalog_get(resolver->catalog, known->key, known->key_at, resolver->diagnostics);
    }

    component = g_new0(Component, 1);
    component->recipe = recipe;
    component->options = node_new(NODE_MAPPING, at);
    component->packages = node_new(NODE_LIST, at);
    component->libraries = g_ptr_array_new();
    component->tools = g_ptr_array_new();
    g_hash_table_insert(resolver->by_name, recipe->name, component);
    g_ptr_array_add(resolver->ordered, component);
    return component;
}

static void request(Resolver *resolver, const Node *entry)
{
    Component *component = visit(resolver, entry->key, entry->key_at);
    if (!component)
        return;
    if (entry->kind != NODE_MAPPING) {
        diagnose(resolver->diagnostics, entry->key_at,
                 "%s must be a mapping of options; write '%s: {}' for the defaults", entry->key,
                 entry->key);
        return;
    }
    component->request = entry;
    component->whole = component->for_board = TRUE;
    component->options->at = entry->key_at;
    node_merge(component->options, entry);
    node_remove(component->options, "version");
    options_check_values(node_get(component->recipe->root, "options"), component->options,
                         resolver->diagnostics);
}

/* Lists add up; any other value must agree with what the profile or another recipe chose. */
static void impose(Component *needed, const Component *by, const Node *with,
                   Diagnostics *diagnostics)
{
    g_autoptr(Node) wanted = node_copy(with);
    const Node *declared = node_get(needed->recipe->root, "options");
    options_check_values(declared, wanted, diagnostics);
    EACH (const Node, value, wanted->children) {
        Node *chosen = node_get(needed->options, value->key);
        if (!chosen && value->kind == NODE_LIST && needed->request) {
            /* The profile has taken the default, which must not be lost. */
            chosen = node_copy(node_get(node_get(declared, value->key), "default"));
            node_set(needed->options, value->key, chosen);
        }
        if (!chosen) {
            node_set(needed->options, value->key, node_copy(value));
        } else if (value->kind == NODE_LIST) {
            EACH (const Node, item, value->children)
                g_ptr_array_add(chosen->children, node_copy(item));
        } else if (!g_str_equal(chosen->text, value->text)) {
            diagnose(diagnostics, chosen->at, "%s needs %s with '%s: %s'; change or remove this",
                     by->recipe->name, needed->recipe->name, value->key, value->text);
        }
    }
}

/* Whoever needs a recipe and names no items of one of its lists counts on that list's default. */
static void impose_default_lists(Component *needed, const Component *by, const Node *with,
                                 Diagnostics *diagnostics)
{
    g_autoptr(Node) defaults = node_new(NODE_MAPPING, needed->options->at);
    EACH (const Node, option, node_children(needed->recipe->root, "options")) {
        if (g_str_equal(node_text(option, "type", ""), "list") && !node_get(with, option->key))
            node_set(defaults, option->key, node_copy(node_get(option, "default")));
    }
    impose(needed, by, defaults, diagnostics);
}

static void follow_need(Resolver *resolver, Component *component, const Node *need)
{
    const Node *name = recipe_need_name(need);
    Component *needed = g_hash_table_lookup(resolver->by_name, name->text);
    if (!needed)
        return;

    gboolean as_tool = node_get(need, "tool") != NULL;
    if (as_tool && !node_get(needed->recipe->root, "tool")) {
        diagnose(resolver->diagnostics, name->at,
                 "%s offers no tool; write 'recipe: %s' to link against it", name->text,
                 name->text);
        return;
    }
    *(as_tool ? &needed->for_host : &needed->for_board) = TRUE;
    needed->whole |= node_is_true(need, "ship");
    GPtrArray *list = as_tool ? component->tools : component->libraries;
    if (!g_ptr_array_find(list, needed, NULL))
        g_ptr_array_add(list, needed);
    if (node_get(need, "with"))
        impose(needed, component, node_get(need, "with"), resolver->diagnostics);
    if (!needed->request && !as_tool)
        impose_default_lists(needed, component, node_get(need, "with"), resolver->diagnostics);
}

static void choose_release(Resolver *resolver, Component *component, const Board *board)
{
    unsigned before = diagnostics_count(resolver->diagnostics);
    const Node *release = version_choose(component, resolver->choosers, resolver->diagnostics);
    /* A release that was refused must not cause more refusals. */
    if (node_get(release, "works-with") && diagnostics_count(resolver->diagnostics) == before)
        g_ptr_array_add(resolver->choosers, component);
    component->release = release_for_board(release, component->recipe->name, board,
                                           component->options->at, resolver->diagnostics);

    const Node *named = node_get(component->request, "version");
    component->choices = node_copy(component->options);
    node_set(component->choices, "version",
             node_new_text(release->key, named ? named->at : component->options->at));
}

/* All that could need the component must be settled first. */
static void settle(Resolver *resolver, Component *component, const Profile *profile)
{
    options_complete(node_get(component->recipe->root, "options"), component->options);
    choose_release(resolver, component, &profile->board);
    if (component->for_board && !requirements_check(component, profile, resolver->diagnostics))
        return;
    g_autoptr(GPtrArray) needs = component_items(component, "needs");
    EACH (const Node, need, needs) {
        if (node_get(need, "package"))
            g_ptr_array_add(component->packages->children, node_copy(node_get(need, "package")));
        else if (component->for_board)
            follow_need(resolver, component, need);
    }
}

GPtrArray *stack_resolve(const Profile *profile, Catalog *catalog, Diagnostics *diagnostics)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    GPtrArray *ordered = g_ptr_array_new_with_free_func(component_free);
    g_autoptr(GPtrArray) choosers = g_ptr_array_new();
    Resolver resolver = {catalog, diagnostics, by_name, ordered, choosers, chain};

    const Node *stack = node_get(profile->root, "stack");
    if (!stack || stack->kind != NODE_MAPPING)
        return ordered;
    if (!stack->children->len)
        diagnose(diagnostics, stack->at, "the stack is empty; add a recipe from 'envgen list'");
    EACH (const Node, entry, stack->children)
        request(&resolver, entry);

    for (unsigned i = ordered->len; i-- > 0;) {
        Component *component = ordered->pdata[i];
        if (component->for_board || component->for_host)
            settle(&resolver, component, profile);
        else
            g_ptr_array_remove_index(ordered, i);
    }
    return ordered;
}
