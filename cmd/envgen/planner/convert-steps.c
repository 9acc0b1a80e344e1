#include "planner/convert-steps.h"

#include "planner/description.h"
#include "planner/model-steps.h"
#include "planner/runners.h"
#include "planner/wheel-steps.h"
#include "spec/models.h"

/* What the converter needs of MODEL: nothing that only the smoke test reads. */
static Node *make_job(Plan *plan, Step *step, const Node *model)
{
    Node *job = node_copy(model);
    for (const char *const *key = WORDS("backends", "timeout", "tolerance", "top-k"); *key; key++)
        node_remove(job, *key);
    node_set(job, "runtimes",
             runners_operators(plan, models_format(), node_get(model, "backends")));
    model_give_in_place(plan, step, model->key, "source", models_source(job));
    for (const char *const *key = WORDS("calibration", "sample"); *key; key++) {
        const GPtrArray *paths = node_children(job, *key);
        for (unsigned i = 0; i < paths->len; i++) {
            g_autofree char *role = g_strdup_printf("%s-%u", *key, i + 1);
            model_give_in_place(plan, step, model->key, role, paths->pdata[i]);
        }
    }
    return job;
}

void convert_add_steps(Plan *plan)
{
    if (!node_children(plan->profile->root, "models")->len)
        return;
    const Step *wheels = wheels_step(plan, models_format());
    Step *step =
        plan_add(plan, "", "convert", models_converter_file("convert.sh"),
                 plan_find(plan, "", "host"), "Convert the models, and record their outputs");
    step_need(step, wheels);
    step_set(step, "WHEELS", wheels->name);

    g_autoptr(Node) jobs = node_new(NODE_MAPPING, (Location){0});
    EACH (const Node, model, node_children(plan->profile->root, "models"))
        node_set(jobs, model->key, make_job(plan, step, model));
    description_give_json(step, "models.json", jobs);

    model_list_inputs(step);
}
