#include "planner/reference-steps.h"

#include "planner/description.h"
#include "planner/emulator-steps.h"
#include "planner/model-steps.h"
#include "planner/wheel-steps.h"
#include "spec/model-files.h"

/* What the reference needs of the case: nothing that only the smoke test reads. */
static Node *make_job(Plan *plan, Step *step, const Node *smoke_case)
{
    const char *name = node_text(smoke_case, "name", "");
    Node *job = node_copy(smoke_case);
    for (const char *const *key = WORDS("backends", "timeout", "tolerance", "top-k"); *key; key++)
        node_remove(job, *key);
    model_give_in_place(plan, step, name, "model", node_get(job, "model"));
    unsigned count = 0;
    EACH (Node, path, node_children(job, "data")) {
        g_autofree char *role = g_strdup_printf("data-%u", ++count);
        model_give_in_place(plan, step, name, role, path);
    }
    EACH (Node, path, node_children(job, "inputs"))
        model_give_in_place(plan, step, name, "inputs", path);
    return job;
}

/* Nothing here depends on the board, so all profiles with one model share the step. */
static void add_reference(Plan *plan, const Node *smoke_case)
{
    const char *name = node_text(smoke_case, "name", "");
    g_autofree char *format = model_file_ending(node_get(smoke_case, "model"));
    const Step *wheels = wheels_step(plan, format);
    const Step *emulator = emulator_of_host(plan);
    Step *step = plan_add(plan, "reference-", name, "features/reference/reference.sh",
                          plan_find(plan, "", "host"), "Work out what the model %s gives", name);
    step_need(step, wheels);
    step_need(step, emulator);
    step_set(step, "WHEELS", wheels->name);
    step_set(step, "QEMU", emulator->name);
    step_set(step, "FORMAT", format);
    files_add_template(step->files, model_reference_file(format, "model.py"));

    g_autoptr(Node) job = make_job(plan, step, smoke_case);
    g_autofree char *path = g_strconcat(step->name, ".json", NULL);
    description_give_json(step, path, job);
    model_list_inputs(step);
}

void reference_add_steps(Plan *plan)
{
    EACH (const Node, smoke_case, node_children(plan->profile->root, "smoke")) {
        if (!node_get(smoke_case, "expected"))
            add_reference(plan, smoke_case);
    }
}
