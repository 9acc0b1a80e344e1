#include "planner/planner.h"

#include "planner/apt-steps.h"
#include "planner/artifact-steps.h"
#include "planner/component-steps.h"
#include "planner/convert-steps.h"
#include "planner/filesystem-steps.h"
#include "planner/locking.h"
#include "planner/model-steps.h"
#include "planner/python-steps.h"
#include "planner/record.h"
#include "planner/reference-steps.h"
#include "planner/retest.h"
#include "planner/runners.h"
#include "planner/secret-inputs.h"
#include "planner/shell-step.h"
#include "planner/stack.h"
#include "planner/toolchain.h"
#include "planner/trimming.h"
#include "planner/workbench.h"
#include "spec/project.h"

#define HOST_PACKAGES                                                                              \
    "bzip2 cmake libarchive-tools make ninja-build patch patchelf pkg-config python3 xz-utils"

Stack *stack_new_empty(Profile *profile, const char *const *outputs)
{
    Stack *stack = g_new(Stack, 1);
    *stack = (Stack){profile, NULL, g_ptr_array_new(), g_strdupv((char **)outputs)};
    return stack;
}

Stack *stack_new(Profile *profile, const char *const *outputs, Diagnostics *diagnostics)
{
    Catalog *catalog = catalog_new(node_children(profile->root, "recipes"), diagnostics);
    if (node_get(profile->root, "stack")) {
        EACH (const Node, project, node_children(profile->root, "projects"))
            catalog_add(catalog, project->key, project_recipe(project, diagnostics));
        EACH (const Node, project, profile->wheels->children)
            catalog_add(catalog, project->key, project_recipe(project, diagnostics));
    }
    g_autoptr(Stack) stack = g_new(Stack, 1);
    *stack = (Stack){profile, catalog, stack_resolve(profile, catalog, diagnostics),
                     g_strdupv((char **)outputs)};
    EACH (const Component, component, stack->components)
        component_check(component, profile, diagnostics);
    if (!diagnostics_count(diagnostics)) {
        const Plan stepless = {.stack = stack, .profile = profile, .components = stack->components};
        runners_check(&stepless, diagnostics);
        trimming_check(&stepless, diagnostics);
        python_check(&stepless, diagnostics);
        model_check_step_names(&stepless, diagnostics);
    }
    return diagnostics_count(diagnostics) ? NULL : g_steal_pointer(&stack);
}

void stack_free(Stack *stack)
{
    g_ptr_array_unref(stack->components);
    g_clear_pointer(&stack->catalog, catalog_free);
    profile_free(stack->profile);
    g_strfreev(stack->outputs);
    g_free(stack);
}

/* A plan that has only `host`, which all profiles share. */
static Plan *start(const Stack *stack)
{
    Plan *plan = plan_new_empty();
    plan->stack = stack;
    plan->profile = stack->profile;
    plan->components = stack->components;
    plan->name = stack->profile->name;
    plan->base = stack->profile->base;
    plan->cpu = stack->profile->board.cpu->name;
    files_add_template(plan->common_files, "lib/step.sh");
    files_add_template(plan->common_files, "steps/fetch/packages.sh");
    files_add_template(plan->common_files, "steps/host/install.sh");
    files_add_template(plan->common_files, "steps/fetch/source.sh");
    files_add_template(plan->common_files, "steps/component/build.sh");
    files_add_template(plan->common_files, "lib/ship.sh");
    plan_add_packages(plan, "host", NULL, HOST_PACKAGES, "the build tools");
    return plan;
}

/* A plan with all that comes before the components. */
static Plan *start_build(const Stack *stack)
{
    Plan *plan = start(stack);
    /* Nothing in `env` depends on the stack, so the profiles of one board share it. */
    toolchain_add_steps(plan);
    artifact_add_preflight(plan);
    model_add_steps(plan);
    reference_add_steps(plan);
    convert_add_steps(plan);
    return plan;
}

Plan *plan_workbench(const Stack *stack, const char *folder)
{
    Plan *plan = start_build(stack);
    workbench_add_steps(plan, folder);
    return plan;
}

Plan *plan_build(const Stack *stack, PlanRequest request)
{
    Plan *plan = start_build(stack);
    EACH (const Component, component, plan->components)
        component_add_steps(plan, component);
    python_add_steps(plan);
    artifact_add_steps(plan);
    record_give(plan, g_hash_table_lookup(plan->by_name, "package"));

    /* These come after the record, so that they do not change the tarball. */
    if (request.lock) {
        secret_give_addresses(plan);
        locking_apply(plan, request.lock, request.branches);
    }
    if (request.shell)
        shell_step_enter(plan, request.shell, request.terminal);
    return plan;
}

Plan *plan_board(const Stack *stack, BoardRequest request)
{
    Plan *plan = start(stack);
    const Board *board = &stack->profile->board;
    const Node *sysroot = stack->profile->sysroot;
    if (!sysroot && !board_runs_on_toolchain(board))
        sysroot = board->rootfs;
    if (request.goal == GOAL_SYSROOT && sysroot) {
        plan_add(plan, "", "export", "export/sysroot.sh", filesystem_add_sysroot(plan, sysroot),
                 "Pack the sysroot");
        return plan;
    }

    if (board_runs_on_toolchain(board))
        toolchain_add_steps(plan);
    filesystem_add_rootfs(plan);
    if (request.goal == GOAL_RETEST)
        retest_add_steps(plan, request.tarball, request.words, request.occasion);
    else if (request.goal == GOAL_RUN)
        retest_add_board(plan, request.tarball);
    else if (request.goal == GOAL_DEBUG)
        retest_add_debugger(plan, request.tarball, request.symbols);
    return plan;
}
