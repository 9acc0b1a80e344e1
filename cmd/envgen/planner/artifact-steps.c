#include "planner/artifact-steps.h"

#include "planner/component-steps.h"
#include "planner/description.h"
#include "planner/emulator-steps.h"
#include "planner/filesystem-steps.h"
#include "planner/model-steps.h"
#include "planner/output-steps.h"
#include "planner/smoke-cases.h"

/* Whoever waives `isa` for a library says that it is loaded only where the CPU suits it. */
static void set_unloaded(const Plan *plan, Step *step)
{
    g_autoptr(GString) patterns = g_string_new(NULL);
    EACH (const Node, waiver, node_children(node_get(plan->profile->root, "audit"), "waive")) {
        if (g_str_equal(node_text(waiver, "check", ""), "isa"))
            g_string_append_printf(patterns, "%s%s", patterns->len ? "\n" : "",
                                   node_text(waiver, "file", "*"));
    }
    step_set(step, "UNLOADED", patterns->str);
}

static const Step *add_package(Plan *plan)
{
    g_autoptr(GPtrArray) built = g_ptr_array_new();
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    EACH (Component, component, plan->components) {
        const Step *smoke_programs = component_add_smoke_programs(plan, component);
        if (smoke_programs)
            g_ptr_array_add(programs, (gpointer)smoke_programs);
        if (component->for_board)
            g_ptr_array_add(built, component);
    }

    /* The last step of a component has most of the files already, which spares an engine copies. */
    const Step *last = plan->steps->pdata[plan->steps->len - 1];
    Step *step = plan_add(plan, "", "package", "steps/package/package.sh",
                          outputs_add_system(plan, last), "Pack the tarball");
    step_need(step, plan_find(plan, "", "env"));
    step_need(step, plan_find(plan, "", "preflight"));
    emulator_give_system(plan, step);
    step_set(step, "ARTIFACT", plan->profile->name);
    const Node *bundle = plan->profile->is_static ? NULL : node_get(plan->profile->root, "bundle");
    step_set_list(step, "BUNDLE", bundle, " ");
    outputs_give(plan, step);
    step_set_needs(step, "SMOKE_PROGRAMS", programs);
    set_unloaded(plan, step);
    model_give_package(plan, step);
    component_set_shipping(plan, step, built);
    g_autoptr(GBytes) content = smoke_cases_script(plan);
    files_add(step->files, "smoke-cases.sh", content);
    description_give(plan, step);
    return step;
}

void artifact_add_preflight(Plan *plan)
{
    filesystem_add_rootfs(plan);
    const Step *emulator = emulator_add(plan);
    Step *step =
        plan_add(plan, "", "preflight", "steps/board/preflight.sh", plan_find(plan, "", "env"),
                 "Try a C and a C++ program on the board's root filesystem");
    emulator_give_board(plan, step, emulator);
    g_autofree char *cpu = emulator_cpu(&plan->profile->board);
    step_set(step, "QEMU_CPU", cpu);
    step_set(step, "BUNDLE",
             plan->profile->is_static        ? ""
             : plan->profile->private_loader ? "all"
                                             : "auto");
}

void artifact_add_steps(Plan *plan)
{
    Step *step = plan_add(plan, "", "smoke", "steps/smoke/smoke.sh", add_package(plan),
                          "Run the tarball's selftest, for a %s", plan->cpu);
    step_need(step, plan_find(plan, "", "preflight"));
    const Step *unpacked =
        stack_builds_wheels(plan->components) ? plan_find(plan, "", "unpacked") : NULL;
    if (unpacked)
        step_need(step, unpacked);
    step_set(step, "UNPACKED", unpacked ? unpacked->name : "");
    emulator_give_system(plan, step);
    emulator_give_report(plan, step, plan->profile->name);
}
