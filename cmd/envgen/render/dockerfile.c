#include "render/dockerfile.h"

#include "base/files.h"
#include "base/text.h"
#include "render/run-instruction.h"
#include "render/step-script.h"

#define SCRIPTS "/envgen"

char *render_image_name(const Plan *plan)
{
    g_autofree char *tag = g_strdup(plan->profile->name);
    g_strcanon(tag, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    return g_strdup_printf("envgen:%.100s", tag);
}

char *render_output_path(const char *step, const char *name)
{
    return g_build_filename(SCRIPTS "/work/out", step, name, NULL);
}

/* A stage holds its own output and all that it read, and passes them on to those built on it. */
static gboolean inherits_output(const Step *step, const Step *needed)
{
    for (const Step *system = step->from; system; system = system->from) {
        if (system == needed || g_ptr_array_find(system->needs, needed, NULL))
            return TRUE;
    }
    return FALSE;
}

static gboolean inherits_file(const Plan *plan, const Step *step, const char *path)
{
    for (const Step *system = step->from; system; system = system->from) {
        if (g_tree_lookup(system->files, path) || g_tree_lookup(system->common_files, path))
            return TRUE;
    }
    return g_tree_lookup(plan->common_files, path) != NULL;
}

static void add_new_files(GTree *new_files, GTree *files, const Plan *plan, const Step *step)
{
    EACH_FILE (file, files) {
        if (!inherits_file(plan, step, g_tree_node_key(file)))
            files_add(new_files, g_tree_node_key(file), g_tree_node_value(file));
    }
}

static void append_input(GString *dockerfile, const Step *step, GHashTable *images)
{
    g_string_append(dockerfile, "COPY ");
    if (images)
        g_string_append_printf(dockerfile, "--from=%s /",
                               (const char *)g_hash_table_lookup(images, step->input));
    g_string_append_printf(dockerfile, "inputs/%s %s\n", step->input->name, step->input_at);
}

static void append_stage(GString *dockerfile, const Plan *plan, const Step *step,
                         GHashTable *images)
{
    g_string_append_printf(dockerfile, "\n# %s.\nFROM %s AS %s\n", step->purpose,
                           step->from ? step->from->name : "base", step->name);
    if (step->downloads)
        g_string_append(dockerfile, "ARG MIRROR\n");
    if (step->input)
        append_input(dockerfile, step, images);
    EACH (const Step, needed, step->needs) {
        if (!inherits_output(step, needed))
            g_string_append_printf(
                dockerfile, "COPY --from=%s " SCRIPTS "/work/out/%s " SCRIPTS "/work/out/%s\n",
                needed->name, needed->name, needed->name);
    }

    g_autofree char *script_name = g_strconcat(step->name, ".sh", NULL);
    g_autoptr(GBytes) script = render_step_script(step);
    g_autoptr(GTree) files = files_new();
    files_add(files, script_name, script);
    add_new_files(files, step->files, plan, step);
    add_new_files(files, step->common_files, plan, step);
    g_autofree char *command = g_strdup_printf(
        "%ssh " SCRIPTS "/%s", step->downloads ? "ENVGEN_MIRROR=\"$MIRROR\" " : "", script_name);
    render_run_instructions(dockerfile, files, SCRIPTS, command);
}

/* HEADER, and the stages up to LAST or else all. */
static GString *render_stages(const Plan *plan, const char *header, const Step *last,
                              GHashTable *images, GError **error)
{
    const Profile *profile = plan->profile;
    g_autofree char *image = render_image_name(plan);
    g_autofree char *name = text_shell_word(profile->name);
    g_autofree char *fragment = g_strconcat(header, file_template("stages/base.Dockerfile"), NULL);
    g_autofree char *head = text_fill(
        fragment,
        WORDS("NAME", name, "CPU", profile->board.cpu->name, "IMAGE", image, "BASE", profile->base),
        error);
    if (!head)
        return NULL;

    GString *dockerfile = g_string_new(head);
    render_run_instructions(dockerfile, plan->common_files, SCRIPTS, NULL);
    EACH (const Step, step, plan->steps) {
        append_stage(dockerfile, plan, step, images);
        if (step == last)
            break;
    }
    return dockerfile;
}

char *render_dockerfile(const Plan *plan, GHashTable *images, GError **error)
{
    GString *dockerfile =
        render_stages(plan, file_template("stages/head.Dockerfile"), NULL, images, error);
    if (!dockerfile)
        return NULL;
    if (plan_find(plan, "", "smoke"))
        g_string_append(dockerfile, file_template("stages/tail.Dockerfile"));
    return g_string_free(dockerfile, FALSE);
}

char *render_tools_dockerfile(const Plan *plan, GError **error)
{
    GString *dockerfile = render_stages(
        plan, "# The image for these scripts. It has the tools, and none of your own files.\n\n",
        plan_find(plan, "", "toolchain"), NULL, error);
    return dockerfile ? g_string_free(dockerfile, FALSE) : NULL;
}
