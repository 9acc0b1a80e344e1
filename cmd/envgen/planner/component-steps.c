#include "planner/component-steps.h"

#include "base/text.h"
#include "planner/apt-steps.h"
#include "planner/python-steps.h"
#include "planner/source-steps.h"
#include "planner/trim-steps.h"
#include "spec/lock.h"

void component_check(const Component *component, const Profile *profile, Diagnostics *diagnostics)
{
    const char *name = component->recipe->name;
    g_autofree char *first_word = g_strndup(name, strcspn(name, "-"));
    if (g_strv_contains(WORDS("debs", "host", "smoke", "src", "tools"), first_word) ||
        g_strv_contains(WORDS("artifact", "base", "certificates", "emulator", "env", "git-client",
                              "package", "preflight", "qemu", "rootfs", "scratch", "sdk", "sysroot",
                              "toolchain"),
                        name) ||
        (g_str_equal(profile->toolchain_kind, "zig") &&
         g_strv_contains(WORDS("pip", "wheels-zig", "zig"), name)))
        diagnose(diagnostics, component->options->at,
                 "envgen keeps the name '%s' for its own steps; rename the recipe's folder, or the "
                 "project",
                 name);
    source_check(component, diagnostics);
}

/* A step's files decide when it is redone, so each gets only its own part of the recipe. */
typedef enum { PART_BUILD, PART_TRIM, PART_HOST, PART_SMOKE } RecipePart;

static gboolean is_in_part(const Component *component, const char *path, RecipePart part)
{
    const Recipe *recipe = component->recipe;
    if (g_str_has_prefix(path, "python/") && node_get(recipe->root, "python"))
        return component_python(component) && (part == PART_BUILD || part == PART_TRIM);
    if (g_str_has_prefix(path, "trim/") && node_get(recipe->root, "trim"))
        return part == PART_TRIM;
    if (g_str_has_prefix(path, "smoke/"))
        return part == PART_SMOKE;
    if (g_str_equal(path, "host.sh"))
        return part == PART_HOST;
    if (g_strv_contains(WORDS("build.sh", "batches.ini"), path))
        return part == PART_BUILD || part == PART_TRIM;
    return part != PART_SMOKE;
}

static gboolean lists_operators(const Recipe *recipe, const char *path)
{
    EACH (const Node, runner, node_children(recipe->root, "runners")) {
        if (g_str_equal(node_text(runner, "operators", ""), path))
            return TRUE;
    }
    return FALSE;
}

static void give_recipe(Step *step, const Component *component, RecipePart part)
{
    step_set(step, "NAME", component->recipe->name);
    step_set(step, "VERSION", component->release->key);
    EACH (const RecipeFile, file, component->recipe->files) {
        g_autofree char *path =
            g_build_filename("recipes", component->recipe->name, file->path, NULL);
        const char *seen_at =
            recipe_path_in_release(component->recipe, component->release->key, file->path);
        if (seen_at && is_in_part(component, seen_at, part) &&
            !lists_operators(component->recipe, seen_at))
            files_add(step->files, path, file->content);
    }
}

static void add_libraries(GPtrArray *found, const Component *component)
{
    EACH (Component, library, component->libraries) {
        if (g_ptr_array_find(found, library, NULL))
            continue;
        add_libraries(found, library);
        g_ptr_array_add(found, library);
    }
}

/* The libraries that the component needs, directly or through others. */
static GPtrArray *all_libraries(const Component *component)
{
    GPtrArray *found = g_ptr_array_new();
    add_libraries(found, component);
    return found;
}

static GPtrArray *steps_of(const Plan *plan, const char *prefix, const GPtrArray *components)
{
    GPtrArray *steps = g_ptr_array_new();
    EACH (const Component, component, components)
        g_ptr_array_add(steps, (gpointer)plan_find(plan, prefix, component->recipe->name));
    return steps;
}

static void give_needs_and_options(const Plan *plan, Step *step, const Component *component)
{
    g_autoptr(GPtrArray) libraries = all_libraries(component);
    g_autoptr(GPtrArray) used = steps_of(plan, "", libraries);
    g_ptr_array_extend_and_steal(used, steps_of(plan, "host-", component->tools));
    step_need(step, plan_find(plan, "", "env"));
    step_set_needs(step, "USES", used);
    const Node *spellings = plan->profile->board.cpu->spellings;
    step_export(step, "CPU_SPELLING", node_text(spellings, component->recipe->name, ""));

    EACH (const Node, option, component->options->children) {
        g_autofree char *upper = g_strdelimit(g_ascii_strup(option->key, -1), "-", '_');
        g_autofree char *name = g_strconcat("OPTION_", upper, NULL);
        g_autofree char *value = node_join(option, " ");
        step_export(step, name, value);
    }
}

static void add_host_tool(Plan *plan, const Component *component)
{
    const Node *tool = node_get(component->recipe->root, "tool");
    const char *program = node_text(tool, "program", "");
    const char *package = node_text(tool, "package", "");
    const Step *host = plan_find(plan, "", "host");
    g_autofree char *name = g_strconcat("host-", component->recipe->name, NULL);
    g_autofree char *what = g_strdup_printf("%s, or a compiler to build it with", program);
    g_autofree char *needed = node_join(component->packages, " ");
    g_autofree char *builders = g_strchomp(g_strconcat("g++ ", needed, NULL));
    g_autofree char *wants = g_strdup_printf("%s %s, or else %s", *package ? package : program,
                                             component->release->key, builders);

    Step *download = plan_add_download(plan, name, "steps/fetch/tool.sh", NULL, what, wants);
    download->download->packages.after = g_strdup(LOCK_BASE);
    step_set(download, "PACKAGE", package);
    step_set(download, "BUILD_PACKAGES", builders);
    step_set(download, "VERSION", component->release->key);

    Step *step = plan_add(plan, "", name, "steps/host/tool.sh", host, "Provide %s %s for the host",
                          program, component->release->key);
    plan_use_download(step, download);
    step_set(step, "PROGRAM", program);
    step_set(step, "PACKAGE", package);
    step_set(step, "BUILD_PACKAGES", builders);
    give_recipe(step, component, PART_HOST);
    source_give(plan, step, component);
}

static void give_tuner(const Plan *plan, Step *step, const Component *component)
{
    if (!plan->profile->tuned ||
        !recipe_has_file(component->recipe, component->release->key, "batches.ini"))
        return;
    step_add_feature(step, "features/tuning/tuning.sh");
    if (node_is_true(node_get(plan->profile->root, "build"), "verify")) {
        files_add_template(step->files, "features/tuning/verify.py");
        step_export(step, "TUNING_MODE", "verify");
    }
}

/* Gives STEP all that a script of the recipe's for the board may use. */
static Step *give_component(const Plan *plan, Step *step, const Component *component)
{
    give_recipe(step, component, component_trim(component) ? PART_TRIM : PART_BUILD);
    source_give(plan, step, component);
    give_needs_and_options(plan, step, component);
    return step;
}

static Step *add_build(Plan *plan, const Component *component, const Step *system, gboolean is_core)
{
    const char *name = component->recipe->name;
    Step *step = plan_add(plan, name, is_core ? TRIM_CORE : "", "steps/component/build.sh", system,
                          "Cross-build %s%s %s", is_core ? "the core of " : "", name,
                          component->release->key);
    give_tuner(plan, give_component(plan, step, component), component);
    python_give(plan, step, component, is_core);
    if (plan->profile->is_static)
        step_add_feature(step, "features/static/libraries.sh");
    return step;
}

static void add_trimmed_build(Plan *plan, const Component *component, const Step *system)
{
    const char *name = component->recipe->name;
    trim_add_tools(plan, component);
    Step *models = plan_add(plan, name, TRIM_MODELS, "features/trim/models.sh", system,
                            "Prepare the models for a trimmed %s", name);
    trim_give_models(plan, give_component(plan, models, component), component);
    const Step *operators = trim_add_operators(plan, component, models);
    Step *core = add_build(plan, component, system, TRUE);
    trim_give_build(core, NULL, NULL);
    trim_give_build(add_build(plan, component, system, FALSE), core, operators);
}

static void add_cross_build(Plan *plan, const Component *component)
{
    g_autofree char *packages = node_join(component->packages, " ");
    g_autofree char *tools = g_strconcat("tools-", component->recipe->name, NULL);
    const Step *system = plan_find(plan, "", "env");
    if (*packages)
        system = plan_add_packages(plan, tools, system, packages, packages);
    if (component_trim(component))
        add_trimmed_build(plan, component, system);
    else
        add_build(plan, component, system, FALSE);
}

void component_add_steps(Plan *plan, const Component *component)
{
    source_add_steps(plan, component);
    python_add_downloads(plan, component);
    if (component->for_host)
        add_host_tool(plan, component);
    if (component->for_board)
        add_cross_build(plan, component);
}

void component_set_shipping(const Plan *plan, Step *step, const GPtrArray *components)
{
    g_autoptr(GPtrArray) steps = steps_of(plan, "", components);
    step_set_needs(step, "COMPONENTS", steps);

    g_autoptr(GString) lines = g_string_new(NULL);
    EACH (const Component, component, components) {
        const Node *installs = node_get(component->recipe->root, "installs");
        g_autofree const char **patterns = node_words(installs);
        const char *const *shipped = installs ? patterns : WORDS("*");
        for (; component->whole && *shipped; shipped++)
            g_string_append_printf(lines, "%s%s %s", lines->len ? "\n" : "",
                                   component->recipe->name, *shipped);
    }
    step_set(step, "SHIP", lines->str);
    step_set(step, "LIBRARIES",
             plan->profile->is_static ? "lib/*-code.a" : plan->profile->board.os->libraries);
}

const Step *component_add_smoke_programs(Plan *plan, const Component *component)
{
    if (!component->whole ||
        !recipe_has_file(component->recipe, component->release->key, "smoke/build.sh"))
        return NULL;

    const char *name = component->recipe->name;
    Step *step = plan_add(plan, "smoke-", name, "steps/smoke/programs.sh",
                          plan_find(plan, "", name), "Build the smoke programs of %s", name);
    give_recipe(step, component, PART_SMOKE);
    give_needs_and_options(plan, step, component);
    if (node_get(component->recipe->root, "runners"))
        step_add_feature(step, "features/model-check/model-check.sh");

    g_autoptr(GPtrArray) shipped = all_libraries(component);
    g_ptr_array_add(shipped, (gpointer)component);
    component_set_shipping(plan, step, shipped);
    return step;
}
