#include "planner/trim-steps.h"

#include "planner/emulator-steps.h"
#include "planner/model-steps.h"
#include "planner/wheel-steps.h"

void trim_add_tools(Plan *plan, const Component *component)
{
    if (!node_get(component_trim(component), "converts-to"))
        return;
    wheels_step(plan, node_text(component_trim(component), "format", ""));
    emulator_of_host(plan);
}

static void add_copy(GString *copies, Plan *plan, Step *step, const char *name, const char *role,
                     const Node *path, const char *place)
{
    g_autoptr(Node) given = node_copy(path);
    model_give_in_place(plan, step, name, role, given);
    g_autofree char *inside = g_canonicalize_filename(place, "/");
    g_string_append_printf(copies, "%s %s%s\n", given->text, name, inside);
}

void trim_give_models(Plan *plan, Step *step, const Component *component)
{
    const char *format = node_text(component_trim(component), "format", "");
    g_autofree char *file = g_strconcat("model.", format, NULL);
    g_autoptr(GString) copies = g_string_new(NULL);
    g_autoptr(GPtrArray) cases = trimming_models(plan, component, "smoke");
    EACH (const Node, smoke_case, cases) {
        if (trimming_first_case(plan, component, smoke_case) != smoke_case)
            continue;
        const char *name = node_text(smoke_case, "name", "");
        add_copy(copies, plan, step, name, "model", node_get(smoke_case, "model"), file);
        unsigned count = 0;
        EACH (const Node, path, node_children(smoke_case, "data")) {
            g_autofree char *role = g_strdup_printf("data-%u", ++count);
            add_copy(copies, plan, step, name, role, path, path->key);
        }
    }
    step_set(step, "COPIES", g_strchomp(copies->str));
    model_list_inputs(step);

    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GPtrArray) converted = trimming_models(plan, component, "models");
    EACH (const Node, model, converted)
        g_string_append_printf(names, "%s%s", names->len ? " " : "", model->key);
    step_set(step, "CONVERTED", names->str);
    if (converted->len)
        step_need(step, plan_find(plan, "", "convert"));

    if (node_get(component_trim(component), "converts-to")) {
        const Step *wheels = wheels_step(plan, format), *emulator = emulator_of_host(plan);
        step_need(step, wheels);
        step_need(step, emulator);
        step_set(step, "WHEELS", wheels->name);
        step_set(step, "QEMU", emulator->name);
    }
}

const Step *trim_add_operators(Plan *plan, const Component *component, const Step *models)
{
    Step *step = plan_add(plan, component->recipe->name, TRIM_OPERATORS,
                          "features/trim/operators.sh", plan_find(plan, "", "host"),
                          "List the operators that %s needs", component->recipe->name);
    step_need(step, models);
    step_set(step, "MODELS", models->name);
    return step;
}

void trim_give_build(Step *step, const Step *core, const Step *operators)
{
    step_add_feature(step, "features/trim/trim.sh");
    step_set(step, "CORE", core ? core->name : "");
    step_set(step, "LIST", operators ? operators->name : "");
    if (core) {
        step_need(step, core);
        step_need(step, operators);
    }
}
