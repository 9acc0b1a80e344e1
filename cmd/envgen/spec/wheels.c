#include "spec/wheels.h"

#include "spec/project.h"

static const Schema setting = {.what = "KEY=VALUE", .pattern = "[^=\\s\\p{Cc}]+=[^\\p{Cc}]*"};
static const Schema variables = {
    .what = "a mapping of variables to their values",
    .keys = &(const Schema){.what = "a variable's name", .pattern = "[A-Za-z_][A-Za-z0-9_]*"},
    .values = &schema_line,
};

static const Field wheel_fields[] = {
    {"package", &python_package_schema, TRUE},
    {"options", LIST_OF(&setting), FALSE},
    {"variables", &variables, FALSE},
    {"builds-with", LIST_OF(&python_requirement_schema), FALSE},
    {"requires", LIST_OF(&python_requirement_schema), FALSE},
    {"needs", LIST_OF(&schema_anything), FALSE},
    {"prepare", &project_commands_schema, FALSE},
    {"licence", &schema_line, FALSE},
    {0},
};

const Schema wheels_schema = {
    .what = "a list, such as [NAME==VERSION]",
    .items = &(const Schema){.what = "NAME==VERSION, or {package: NAME==VERSION}",
                             .pattern = PYTHON_PACKAGE_PATTERN,
                             .fields = wheel_fields},
};

char *wheel_canonical_name(const char *package)
{
    g_autofree char *name = g_strndup(package, strcspn(package, "="));
    return text_dashed(name);
}

static Node *as_project(const Node *item)
{
    Node *project = item->text ? node_new(NODE_MAPPING, item->at) : node_copy(item);
    if (item->text)
        node_set(project, "package", node_copy(item));
    node_set_text(project, "build", "wheel");
    node_set_text(project, "version", strstr(node_text(project, "package", ""), "==") + 2);
    project->key_at = item->at;
    return project;
}

Node *wheels_settle(Node *root, Diagnostics *diagnostics)
{
    Node *projects = node_new(NODE_MAPPING, root->at);
    EACH (const Node, item, node_children(root, "wheels")) {
        g_autoptr(Node) project = as_project(item);
        g_autofree char *package = wheel_canonical_name(node_text(project, "package", ""));
        g_autofree char *name = g_strconcat("python-", package, NULL);
        if (node_get(projects, name) || node_get(node_get(root, "projects"), name))
            diagnose(diagnostics, item->at, "%s is here twice; remove one", package);
        node_set(projects, name, g_steal_pointer(&project));
    }
    projects_join_stack(root, projects);
    return projects;
}
