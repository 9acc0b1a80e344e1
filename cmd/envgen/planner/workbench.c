#include "planner/workbench.h"

#include "base/files.h"
#include "planner/component-steps.h"
#include "planner/emulator-steps.h"
#include "planner/trimming.h"
#include "spec/origin.h"

static gboolean holds(const char *outer, const char *inner)
{
    g_autofree char *start = g_build_filename(outer, "/", NULL);
    return g_str_equal(outer, inner) || g_str_has_prefix(inner, start);
}

static gboolean is_left_out(const Component *component, const char *folder)
{
    EACH (const Component, library, component->libraries) {
        if (is_left_out(library, folder))
            return TRUE;
    }
    const Node *path = node_get(node_get(component->release, "source"), "path");
    g_autofree char *named = path && !component->for_host ? origin_locate(path) : NULL;
    g_autofree char *source = named ? realpath(named, NULL) : NULL;
    return source && file_is_folder(source) && (holds(source, folder) || holds(folder, source));
}

void workbench_add_steps(Plan *plan, const char *folder)
{
    g_autoptr(GPtrArray) built = g_ptr_array_new(), tools = g_ptr_array_new();
    const Step *system = plan_find(plan, "", "preflight");
    EACH (const Component, component, plan->components) {
        const char *name = component->recipe->name;
        if (is_left_out(component, folder))
            continue;
        component_add_steps(plan, component);
        if (component->for_host)
            g_ptr_array_add(tools, (gpointer)plan_find(plan, "host-", name));
        if (component->for_board)
            g_ptr_array_add(built, (gpointer)plan_find(plan, "", name));
        if (component->for_board && component_trim(component))
            g_ptr_array_add(built, (gpointer)plan_find(plan, name, TRIM_MODELS));
    }

    Step *step = plan_add(plan, "", WORKBENCH, "features/workbench/workbench.sh", system,
                          "Lay out the stack and the board, for your own commands");
    step_need(step, plan_find(plan, "", "env"));
    step_set_needs(step, "COMPONENTS", built);
    step_set_needs(step, "TOOLS", tools);
    emulator_give_system(plan, step);
    const Node *bundle = plan->profile->is_static ? NULL : node_get(plan->profile->root, "bundle");
    step_set_list(step, "BUNDLE", bundle, " ");
}
