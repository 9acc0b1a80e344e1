#include "planner/smoke-cases.h"

#include "base/files.h"
#include "planner/model-steps.h"
#include "planner/python-steps.h"
#include "planner/runners.h"
#include "planner/trimming.h"
#include "spec/model-files.h"
#include "spec/models.h"

static void append_word(GString *script, const char *word)
{
    g_autofree char *quoted = text_shell_word(word);
    g_string_append_printf(script, " %s", quoted);
}

/* An option without a VALUE is left out. */
static void append_option(GString *script, const char *option, const char *value)
{
    if (!value)
        return;
    append_word(script, option);
    append_word(script, value);
}

/* ITEM is one of a recipe's `smoke` or `runners`. */
static void append_command(GString *script, const Node *item)
{
    append_word(script, node_text(item, "expect", ""));
    append_word(script, node_text(item, "hardware", ""));
    EACH (const Node, word, node_children(item, "run"))
        append_word(script, word->text);
}

/* Starts a case's line. */
static void append_timeout(GString *script, const Node *keys)
{
    if (node_get(keys, "timeout"))
        g_string_append_printf(script, "within %s ", node_text(keys, "timeout", ""));
}

static void append_recipe_cases(GString *script, const Plan *plan, const Component *component)
{
    g_autoptr(GPtrArray) cases = component_items(component, "smoke");
    EACH (const Node, smoke_case, cases) {
        append_timeout(script, smoke_case);
        const Node *program = node_children(smoke_case, "run")->pdata[0];
        gboolean is_python =
            g_str_has_suffix(program->text, ".py") && stack_builds_wheels(plan->components);
        g_string_append_printf(script, "%s_case %s/%s", is_python ? "python" : "smoke",
                               component->recipe->name, node_text(smoke_case, "name", ""));
        append_command(script, smoke_case);
        g_string_append_c(script, '\n');
    }
}

static void append_script_case(GString *script, const Node *smoke_case)
{
    append_timeout(script, smoke_case);
    g_string_append_printf(script, "python_case script/%s", node_text(smoke_case, "name", ""));
    append_command(script, smoke_case);
    g_auto(GStrv) paths = python_case_paths(smoke_case);
    for (char **path = paths; *path; path++)
        append_word(script, *path);
    g_string_append_c(script, '\n');
}

static void append_tensors(GString *script, const Plan *plan, const char *option,
                           const GPtrArray *paths)
{
    EACH (const Node, path, paths) {
        append_option(script, "--name", path->key);
        append_option(script, option, model_input(plan, path)->shipped_at);
    }
}

static void end_case(GString *script, const Node *keys)
{
    append_option(script, "--tolerance", node_text(keys, "tolerance", NULL));
    append_option(script, "--top-k", node_text(keys, "top-k", NULL));
    g_string_append_c(script, '\n');
}

static void append_model_case(GString *script, const Plan *plan, const Node *smoke_case)
{
    const char *name = node_text(smoke_case, "name", "");
    const Node *model = node_get(smoke_case, "model");
    g_autofree char *format = model_file_ending(model);
    g_autoptr(GPtrArray) runners = runners_choose(plan, format, node_get(smoke_case, "backends"));
    EACH (const Node, runner, runners) {
        append_timeout(script, smoke_case);
        g_string_append_printf(script, "smoke_case model/%s-%s", name, runner_name(runner));
        append_command(script, runner);
        g_autofree char *converted = trimming_converted_path(plan, runner, smoke_case);
        append_word(script, converted ? converted : model_input(plan, model)->shipped_at);
        if (node_get(smoke_case, "expected")) {
            append_tensors(script, plan, "--input", node_children(smoke_case, "inputs"));
            append_tensors(script, plan, "--expect", node_children(smoke_case, "expected"));
        } else {
            g_string_append_printf(script, " $(cat " MODELS_FOLDER "%s/reference-options)", name);
        }
        end_case(script, smoke_case);
    }
}

/* Only the conversion learns how many tensors there are, so bin/selftest looks for their files. */
static void append_converted_case(GString *script, const Plan *plan, const Node *model)
{
    g_autoptr(GPtrArray) runners =
        runners_choose(plan, models_format(), node_get(model, "backends"));
    if (!runners->len)
        g_string_append_printf(script,
                               "not_tested model/%s 'nothing in the stack runs .%s models'\n",
                               model->key, models_format());
    EACH (const Node, runner, runners) {
        append_timeout(script, model);
        g_string_append_printf(script, "converted_case " MODELS_FOLDER "%s model/%s-%s", model->key,
                               model->key, runner_name(runner));
        append_command(script, runner);
        end_case(script, model);
    }
}

GBytes *smoke_cases_script(const Plan *plan)
{
    GString *script =
        g_string_new("# shellcheck shell=sh disable=SC2046\n# The cases that bin/selftest runs.\n");
    if (stack_builds_wheels(plan->components))
        g_string_append(script, file_template("features/python/cases.sh"));
    EACH (const Component, component, plan->components) {
        if (component->whole)
            append_recipe_cases(script, plan, component);
    }
    EACH (const Node, smoke_case, node_children(plan->profile->root, "smoke"))
        append_model_case(script, plan, smoke_case);
    EACH (const Node, smoke_case, plan->profile->scripts->children)
        append_script_case(script, smoke_case);
    const GPtrArray *converted = node_children(plan->profile->root, "models");
    if (converted->len)
        g_string_append(script, file_template(models_converter_file("cases.sh")));
    EACH (const Node, model, converted)
        append_converted_case(script, plan, model);
    return g_string_free_to_bytes(script);
}
