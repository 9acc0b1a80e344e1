#include "planner/model-steps.h"

#include "base/text.h"
#include "planner/runners.h"
#include "planner/trimming.h"
#include "spec/model-files.h"
#include "spec/origin.h"

static gboolean has(const Plan *plan, const char *key)
{
    return node_children(plan->profile->root, key)->len > 0;
}

static gboolean converts(const Component *component)
{
    return node_get(component_trim(component), "converts-to") != NULL;
}

static gboolean has_wheels(const Plan *plan)
{
    EACH (const Component, component, plan->components) {
        if (converts(component))
            return TRUE;
    }
    EACH (const Node, smoke_case, node_children(plan->profile->root, "smoke")) {
        if (!node_get(smoke_case, "expected"))
            return TRUE;
    }
    return FALSE;
}

void model_check_step_names(const Plan *plan, Diagnostics *diagnostics)
{
    EACH (const Component, component, plan->components) {
        const char *name = component->recipe->name;
        if ((has(plan, "smoke") && g_str_equal(name, "models")) ||
            (has(plan, "models") && g_strv_contains(WORDS("convert", "pip", "wheels"), name)) ||
            (has_wheels(plan) && text_matches("^(pip$|(reference|wheels)(-|$))", name)))
            diagnose(diagnostics, component->options->at,
                     "the profile's models need a step called '%s'; rename the recipe's folder",
                     name);
    }
}

/* Only the inputs of models have a dot in their names. */
static Input *find_input(const Plan *plan, const Node *path)
{
    g_autofree char *located = origin_locate(path);
    EACH (Input, input, plan->inputs) {
        if (strchr(input->name, '.') && g_str_equal(input->path, located))
            return input;
    }
    return NULL;
}

const Input *model_input(const Plan *plan, const Node *path)
{
    return find_input(plan, path);
}

static char *give_file(Plan *plan, Step *step, const char *owner, const char *role,
                       const Node *path)
{
    Input *input = find_input(plan, path);
    if (!input) {
        g_autofree char *name = g_strjoin(".", owner, role, NULL);
        input = plan_input(plan, name, NULL);
        input->path = origin_locate(path);
    }
    char *at = g_strconcat("/inputs/", input->name, NULL);
    EACH (const StepInput, given, step->inputs) {
        if (given->input == input)
            return at;
    }
    step_add_input(step, input, at);
    return at;
}

void model_give_in_place(Plan *plan, Step *step, const char *owner, const char *role, Node *path)
{
    char *at = give_file(plan, step, owner, role, path);
    g_free(path->text);
    path->text = at;
}

void model_note_shipped(const Plan *plan, const Node *path, const char *place)
{
    Input *input = find_input(plan, path);
    if (!input->shipped_at)
        input->shipped_at = g_strdup(place);
}

void model_list_inputs(Step *step)
{
    g_autoptr(GString) inputs = g_string_new(NULL);
    EACH (const StepInput, given, step->inputs)
        g_string_append_printf(inputs, "%s%s", inputs->len ? " " : "", given->at);
    step_set(step, "INPUTS", inputs->str);
}

/* A file that several cases name is shipped once, in the folder of the first. */
static void ship_file(Plan *plan, Step *step, const char *owner, const char *role,
                      const char *ending, const Node *path)
{
    g_free(give_file(plan, step, owner, role, path));
    g_autofree char *place = g_strdup_printf(MODELS_FOLDER "%s/%s.%s", owner, role, ending);
    model_note_shipped(plan, path, place);
}

static void ship_tensors(Plan *plan, Step *step, const char *owner, const char *kind,
                         const GPtrArray *paths)
{
    for (unsigned i = 0; i < paths->len; i++) {
        g_autofree char *role = g_strdup_printf("%s-%u", kind, i + 1);
        g_autofree char *ending = model_file_ending(paths->pdata[i]);
        ship_file(plan, step, owner, role,
                  g_strv_contains(WORDS("npy", "npz"), ending) ? ending : "raw", paths->pdata[i]);
    }
}

/* A model finds these beside itself, so one that two models share gets a second line in COPIES. */
static void ship_data(Plan *plan, Step *step, const Node *smoke_case, GString *copies)
{
    const Input *model = find_input(plan, node_get(smoke_case, "model"));
    g_autofree char *folder = g_path_get_dirname(model->shipped_at);
    unsigned count = 0;
    EACH (const Node, path, node_children(smoke_case, "data")) {
        g_autofree char *role = g_strdup_printf("data-%u", ++count);
        g_autofree char *at = give_file(plan, step, node_text(smoke_case, "name", ""), role, path);
        g_autofree char *place = g_canonicalize_filename(path->key, "/");
        g_autofree char *shipped_at = g_strconcat(folder, place, NULL);
        Input *input = find_input(plan, path);
        if (input->shipped_at)
            g_string_append_printf(copies, "%s %s\n", at, shipped_at);
        else
            input->shipped_at = g_steal_pointer(&shipped_at);
    }
}

static gboolean is_loaded_as_it_is(const Plan *plan, const Node *smoke_case, const char *format)
{
    g_autoptr(GPtrArray) runners = runners_choose(plan, format, node_get(smoke_case, "backends"));
    EACH (const Node, runner, runners) {
        g_autofree char *converted = trimming_converted_path(plan, runner, smoke_case);
        if (!converted)
            return TRUE;
    }
    return FALSE;
}

static void ship_case(Plan *plan, Step *step, const Node *smoke_case, GString *copies)
{
    const char *name = node_text(smoke_case, "name", "");
    const Node *model = node_get(smoke_case, "model");
    g_autofree char *format = model_file_ending(model);
    if (is_loaded_as_it_is(plan, smoke_case, format)) {
        ship_file(plan, step, name, "model", format, model);
        ship_data(plan, step, smoke_case, copies);
    }
    ship_tensors(plan, step, name, "input", node_children(smoke_case, "inputs"));
    ship_tensors(plan, step, name, "expected", node_children(smoke_case, "expected"));
}

void model_add_steps(Plan *plan)
{
    if (!has(plan, "smoke"))
        return;
    Step *step = plan_add(plan, "", "models", "steps/package/models.sh", NULL,
                          "Gather the models and their tensors");
    g_autoptr(GString) copies = g_string_new(NULL);
    EACH (const Node, smoke_case, node_children(plan->profile->root, "smoke"))
        ship_case(plan, step, smoke_case, copies);
    EACH (const StepInput, given, step->inputs)
        g_string_append_printf(copies, "%s %s\n", given->at, given->input->shipped_at);
    step_set(step, "COPIES", g_strchomp(copies->str));
}

void model_give_package(const Plan *plan, Step *package)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    if (has(plan, "smoke"))
        g_ptr_array_add(steps, (gpointer)plan_find(plan, "", "models"));
    EACH (const Node, smoke_case, node_children(plan->profile->root, "smoke")) {
        if (!node_get(smoke_case, "expected"))
            g_ptr_array_add(
                steps, (gpointer)plan_find(plan, "reference-", node_text(smoke_case, "name", "")));
    }
    if (has(plan, "models"))
        g_ptr_array_add(steps, (gpointer)plan_find(plan, "", "convert"));
    EACH (const Component, component, plan->components) {
        if (converts(component))
            g_ptr_array_add(steps, (gpointer)plan_find(plan, component->recipe->name, TRIM_MODELS));
    }
    if (stack_builds_wheels(plan->components))
        g_ptr_array_add(steps, (gpointer)plan_find(plan, "", "wheelhouse"));
    step_set_needs(package, "MODELS", steps);
}
