#include "graph/component.h"

#include "spec/options.h"

GPtrArray *component_items(const Component *component, const char *key)
{
    GPtrArray *items = g_ptr_array_new();
    EACH (Node, item, node_children(component->recipe->root, key)) {
        if (condition_holds(node_get(item, "when"), component->choices))
            g_ptr_array_add(items, item);
    }
    return items;
}

const Node *component_fact(const Component *component, const char *key)
{
    const Node *own = node_get(component->release, key);
    return own ? own : node_get(component->recipe->root, key);
}

static const Node *applying(const Component *component, const char *key)
{
    const Node *mapping = node_get(component->recipe->root, key);
    return mapping && component->for_board &&
                   condition_holds(node_get(mapping, "when"), component->choices)
               ? mapping
               : NULL;
}

const Node *component_trim(const Component *component)
{
    return applying(component, "trim");
}

const Node *component_python(const Component *component)
{
    return applying(component, "python");
}

const char **stack_opened_libraries(const GPtrArray *components)
{
    GPtrArray *names = g_ptr_array_new();
    EACH (const Component, component, components) {
        g_autoptr(GPtrArray) libraries = component_items(component, "opens");
        EACH (const Node, opened, libraries) {
            if (component->for_board)
                g_ptr_array_add(names, node_get(opened, "library")->text);
        }
    }
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

gboolean stack_builds_wheels(const GPtrArray *components)
{
    EACH (const Component, component, components) {
        if (component_python(component))
            return TRUE;
    }
    return FALSE;
}
