#include "planner/python-steps.h"

#include "base/text.h"
#include "planner/filesystem-steps.h"
#include "planner/model-steps.h"
#include "planner/wheel-steps.h"
#include "spec/wheels.h"

#include <jansson.h>

#define REPAIR "wheels-repair"

void python_check(const Plan *plan, Diagnostics *diagnostics)
{
    const Profile *profile = plan->profile;
    if (!stack_builds_wheels(plan->components)) {
        EACH (const Node, smoke_case, profile->scripts->children)
            diagnose(diagnostics, smoke_case->at,
                     "a script tests the profile's wheels, and it has none; add 'wheels'");
        return;
    }
    gboolean may_have_python = profile->board.os->has_rootfs && !profile->is_static &&
                               !profile->private_loader &&
                               !board_runs_on_toolchain(&profile->board);
    EACH (const Component, component, plan->components) {
        const char *name = component->recipe->name;
        if (component_python(component) && !may_have_python)
            diagnose(diagnostics, component->options->at,
                     "a wheel is built for the Python and the C library of the board's 'rootfs'; "
                     "name Linux firmware there, and remove 'link: static' or 'bundle: all'");
        if (text_matches("^(pip|unpacked|wheelhouse|" REPAIR "|pypi-.*)$", name))
            diagnose(diagnostics, component->options->at,
                     "the profile's wheels need a step called '%s'; rename the recipe's folder",
                     name);
    }
}

static json_t *texts_of(const Node *python, const char *key)
{
    json_t *texts = json_array();
    EACH (const Node, item, node_children(python, key))
        json_array_append_new(texts, json_string(item->text));
    return texts;
}

static char *package_of(const Component *component)
{
    return wheel_canonical_name(
        node_text(component_python(component), "package", component->recipe->name));
}

/* For features/python/gather.py. */
static char *make_request(const Plan *plan, const Component *component)
{
    json_t *built = json_array();
    EACH (const Component, other, plan->components) {
        g_autofree char *name = component_python(other) ? package_of(other) : NULL;
        if (name && other != component)
            json_array_append_new(built, json_string(name));
    }
    const Node *python = component_python(component);
    g_autofree char *name = package_of(component);
    json_auto_t *request = json_pack(
        "{ss ss ss so so so}", "name", name, "package", node_text(python, "package", ""), "machine",
        plan->profile->board.cpu->processor, "builds-with", texts_of(python, "builds-with"),
        "requires", texts_of(python, "requires"), "built", built);
    return json_dumps(request, 0);
}

void python_add_downloads(Plan *plan, const Component *component)
{
    if (!component_python(component))
        return;
    wheels_add(plan, REPAIR, "features/python/repair_wheels.txt", "the tools that repair wheels",
               "the repairing");
    const char *name = component->recipe->name;
    Step *step = plan_add(plan, "pypi-", name, "steps/fetch/python.sh", plan_find(plan, "", "pip"),
                          "Download the Python packages of %s", name);
    step_need(step, plan_find(plan, "", "rootfs"));

    g_autofree char *request = make_request(plan, component);
    g_autofree char *rootfs = filesystem_describe_rootfs(plan->profile);
    const Step *debs = plan_find(plan, "debs-", "rootfs");
    g_autofree char *excluded = node_join(node_get(plan->profile->board.rootfs, "exclude"), "\n");
    g_autofree char *asked =
        g_strjoin("\n", request, excluded, debs ? debs->download->wants : NULL, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, asked, -1);
    g_autofree char *wants =
        g_strdup_printf("%s, request %.12s, for %s",
                        node_text(component_python(component), "package", name), digest, rootfs);
    step->download = download_new(DOWNLOAD_PYTHON, wants);
    step->download->request = g_strdup(request);
    step_set(step, "WHEELS", wants); /* By this, lib/step.sh knows that it asks an index. */
    step_set(step, "REQUEST", request);
}

void python_give(const Plan *plan, Step *step, const Component *component, gboolean is_core)
{
    if (!component_python(component))
        return;
    const Step *downloads = plan_find(plan, "pypi-", component->recipe->name);
    step_add_feature(step, "features/python/python.sh");
    step_set(step, "PYPI", is_core ? "" : downloads->name);
    if (is_core)
        return;
    step_need(step, plan_find(plan, "", "preflight"));
    step_need(step, plan_find(plan, "", REPAIR));
    step_need(step, downloads);
    step_set(step, "WHEELS", REPAIR);
}

GStrv python_case_paths(const Node *smoke_case)
{
    const char *name = node_text(smoke_case, "name", "");
    const GPtrArray *files = node_children(smoke_case, "files");
    GStrv paths = g_new0(char *, files->len + 2);
    paths[0] = g_strdup_printf("share/scripts/%s.py", name);
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *file = g_path_get_basename(((const Node *)files->pdata[i])->text);
        paths[i + 1] = g_strdup_printf("share/scripts/%s/%u/%s", name, i + 1, g_strchomp(file));
    }
    return paths;
}

static void add_copy(GString *copies, Plan *plan, Step *step, const Node *smoke_case,
                     const char *role, const Node *path, const char *place)
{
    g_autoptr(Node) given = node_copy(path);
    model_give_in_place(plan, step, node_text(smoke_case, "name", ""), role, given);
    g_string_append_printf(copies, "%s%s %s", copies->len ? "\n" : "", given->text, place);
}

static void add_unpacked(Plan *plan)
{
    Step *step = NULL;
    g_autoptr(GString) copies = g_string_new(NULL);
    EACH (const Node, smoke_case, plan->profile->scripts->children) {
        g_auto(GStrv) places = python_case_paths(smoke_case);
        unsigned count = 0;
        EACH (const Node, path, node_children(smoke_case, "files")) {
            if (!step)
                step = plan_add(plan, "", "unpacked", "steps/package/models.sh", NULL,
                                "Gather the files that only the smoke test gets");
            g_autofree char *role = g_strdup_printf("file-%u", ++count);
            add_copy(copies, plan, step, smoke_case, role, path, places[count]);
        }
    }
    if (step)
        step_set(step, "COPIES", copies->str);
}

void python_add_steps(Plan *plan)
{
    if (!stack_builds_wheels(plan->components))
        return;
    add_unpacked(plan);
    g_autoptr(GPtrArray) built = g_ptr_array_new(), downloads = g_ptr_array_new();
    EACH (const Component, component, plan->components) {
        if (!component_python(component))
            continue;
        g_ptr_array_add(built, (gpointer)plan_find(plan, "", component->recipe->name));
        g_ptr_array_add(downloads, (gpointer)plan_find(plan, "pypi-", component->recipe->name));
    }
    Step *step = plan_add(plan, "", "wheelhouse", "features/python/wheelhouse.sh",
                          built->pdata[built->len - 1], "Choose the wheels that the board needs");
    step_set_needs(step, "BUILT", built);
    step_set_needs(step, "PYPI", downloads);
    step_need(step, plan_find(plan, "", "env"));
    step_need(step, plan_find(plan, "", "preflight"));

    g_autoptr(GString) copies = g_string_new(NULL);
    EACH (const Node, smoke_case, plan->profile->scripts->children) {
        g_auto(GStrv) places = python_case_paths(smoke_case);
        const Node *script = node_get(smoke_case, "script");
        add_copy(copies, plan, step, smoke_case, "script", script, places[0]);
        model_note_shipped(plan, script, places[0]);
    }
    step_set(step, "COPIES", copies->str);
}
