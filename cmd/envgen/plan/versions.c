#include "plan/versions.h"

#include "spec/schema.h"

static const Node *known_versions(const Component *user, const Component *used)
{
    return node_get(node_get(user->release, "works-with"), used->recipe->name);
}

/* The first of USERS that is not known to work with this release of COMPONENT. */
static const Component *find_objector(const GPtrArray *users, const Component *component,
                                      const Node *release)
{
    EACH (const Component, user, users) {
        const Node *known = known_versions(user, component);
        if (known && !node_find_item(known, release->key))
            return user;
    }
    return NULL;
}

static const Node *named_release(const Component *component, Node *version,
                                 Diagnostics *diagnostics)
{
    const Node *releases = node_get(component->recipe->root, "releases");
    if (!schema_check(&schema_version, version, "version", diagnostics))
        return NULL;
    const Node *release = node_get(releases, version->text);
    if (!release) {
        g_autofree char *all = node_join(releases, ", ");
        diagnose(diagnostics, version->at, "%s has no version '%s'; use one of: %s",
                 component->recipe->name, version->text, all);
    }
    return release;
}

static const Node *first_working_release(const GPtrArray *users, const Component *component)
{
    const GPtrArray *releases = node_children(component->recipe->root, "releases");
    EACH (const Node, release, releases) {
        if (!find_objector(users, component, release))
            return release;
    }
    return releases->pdata[0];
}

void versions_choose(GPtrArray *components, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    for (unsigned i = components->len; i-- > 0;) {
        Component *component = components->pdata[i];
        Node *version = node_get(component->request, "version");
        component->release = version ? named_release(component, version, diagnostics)
                                     : first_working_release(users, component);
        if (!component->release)
            continue;

        const Component *objector = find_objector(users, component, component->release);
        if (objector) {
            const Node *known = known_versions(objector, component);
            g_autofree char *working = node_join(known, " or ");
            diagnose(diagnostics, (version ? version : known)->at,
                     "%s %s is not known to work with %s %s; use %s %s", objector->recipe->name,
                     objector->release->key, component->recipe->name, component->release->key,
                     component->recipe->name, working);
        }
        if (node_get(component->release, "works-with"))
            g_ptr_array_add(users, component);
    }
}
