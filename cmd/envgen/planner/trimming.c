#include "planner/trimming.h"

#include "planner/runners.h"
#include "spec/model-files.h"
#include "spec/models.h"
#include "spec/origin.h"

static gboolean owns(const Component *component, const Node *runner)
{
    return g_ptr_array_find((GPtrArray *)node_children(component->recipe->root, "runners"), runner,
                            NULL);
}

static gboolean runs(const Plan *plan, const Component *component, const Node *item)
{
    const Node *model = node_get(item, "model");
    g_autofree char *format = model ? model_file_ending(model) : g_strdup(models_format());
    g_autoptr(GPtrArray) runners = runners_choose(plan, format, node_get(item, "backends"));
    EACH (const Node, runner, runners) {
        if (owns(component, runner))
            return g_str_equal(format, node_text(component_trim(component), "format", ""));
    }
    return FALSE;
}

GPtrArray *trimming_models(const Plan *plan, const Component *component, const char *key)
{
    GPtrArray *items = g_ptr_array_new();
    EACH (Node, item, node_children(plan->profile->root, key)) {
        if (runs(plan, component, item))
            g_ptr_array_add(items, item);
    }
    return items;
}

void trimming_check(const Plan *plan, Diagnostics *diagnostics)
{
    EACH (const Component, component, plan->components) {
        if (!component_trim(component))
            continue;
        g_autoptr(GPtrArray) cases = trimming_models(plan, component, "smoke");
        g_autoptr(GPtrArray) converted = trimming_models(plan, component, "models");
        if (!cases->len && !converted->len)
            diagnose(diagnostics, component->options->at,
                     "%s is trimmed to the models that it runs, and the profile gives it none; add "
                     "'smoke: [{model: FILE.%s}]', or do not trim it",
                     component->recipe->name, node_text(component_trim(component), "format", ""));
    }
}

const Node *trimming_first_case(const Plan *plan, const Component *component,
                                const Node *smoke_case)
{
    g_autofree char *file = origin_locate(node_get(smoke_case, "model"));
    g_autoptr(GPtrArray) cases = trimming_models(plan, component, "smoke");
    EACH (const Node, other, cases) {
        g_autofree char *others_file = origin_locate(node_get(other, "model"));
        if (g_str_equal(file, others_file))
            return other;
    }
    return NULL;
}

char *trimming_converted_path(const Plan *plan, const Node *runner, const Node *smoke_case)
{
    EACH (const Component, component, plan->components) {
        const char *ending = node_text(component_trim(component), "converts-to", NULL);
        const Node *first = ending && owns(component, runner)
                                ? trimming_first_case(plan, component, smoke_case)
                                : NULL;
        if (first)
            return g_strdup_printf(MODELS_FOLDER "%s/model.%s", node_text(first, "name", ""),
                                   ending);
    }
    return NULL;
}
