#include "render/scripts.h"

#include "base/text.h"
#include "graph/step-script.h"
#include "input/walk.h"
#include "render/dockerfile.h"

static gboolean add_dockerfile(const Plan *plan, GTree *files, GError **error)
{
    char *text = render_tools_dockerfile(plan, error);
    if (!text)
        return FALSE;
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    files_add(files, "Dockerfile", content);
    return TRUE;
}

/* As a line for find's -path, which matches nothing else but where a name has a line break. */
static void append_pattern(GString *patterns, const char *path)
{
    for (; *path; path++) {
        if (strchr("*?[\\", *path))
            g_string_append_c(patterns, '\\');
        g_string_append_c(patterns, *path == '\n' ? '?' : *path);
    }
    g_string_append_c(patterns, '\n');
}

/* The scripts see an input as it is on the disk, so lib/origin.sh is told what to leave out. */
static gboolean add_left_out(const Input *input, GTree *files, GError **error)
{
    g_auto(LeftOut) left_out = {0};
    if (!walk_survey(input, NULL, NULL, &left_out, error))
        return FALSE;
    GString *patterns = g_string_new(NULL);
    EACH (const char, path, left_out.ignored)
        append_pattern(patterns, path);
    EACH (const char, path, left_out.outputs)
        append_pattern(patterns, path);
    g_autoptr(GBytes) content = g_string_free_to_bytes(patterns);
    g_autofree char *path = g_strconcat("left-out/", input->name, NULL);
    files_add(files, path, content);
    return TRUE;
}

static gboolean add_inputs(const Plan *plan, GTree *files, GError **error)
{
    EACH (const Input, input, plan->inputs) {
        g_autofree char *path = g_strconcat(SECRETS_FOLDER, input->name, NULL);
        if (input->content)
            files_add(files, path, input->content);
        else if (input->filter && !add_left_out(input, files, error))
            return FALSE;
    }
    return TRUE;
}

GTree *render_scripts(const Plan *plan, GError **error)
{
    g_autoptr(GTree) files = files_new();
    for (unsigned i = 0; i < plan->steps->len; i++) {
        const Step *step = plan->steps->pdata[i];
        g_autofree char *name = step_script_name(plan->steps, i);
        g_autoptr(GBytes) script = step_script(step);
        files_add(files, name, script);
        files_add_all(files, step->files);
        files_add_all(files, step->lock_files);
    }
    return add_inputs(plan, files, error) &&
                   (!plan_first_on_disk(plan) || add_dockerfile(plan, files, error))
               ? g_steal_pointer(&files)
               : NULL;
}

/* --mount reads its value as a line of CSV, and so takes any path, which --volume does not. */
static void append_mount(GString *line, const char *path, const char *target, const char *options)
{
    g_autoptr(GString) source = g_string_new(path);
    g_string_replace(source, "\"", "\"\"", 0);
    const char *quote = strpbrk(path, ",\"\n") ? "\"" : "";
    g_autofree char *value = g_strdup_printf("type=bind,%ssource=%s%s,target=%s%s", quote,
                                             source->str, quote, target, options);
    g_autofree char *word = text_shell_word(value);
    g_string_append_printf(line, " --mount %s", word);
}

/* The scripts look for local inputs at fixed paths, so they run in a container. They get the
 * Dockerfile's folder there, since compilers before GCC 8 write it into their output. */
char *render_script_commands(const Plan *plan, const char *folder)
{
    g_autofree char *image = render_image_name(plan);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *word = text_shell_word(absolute);
    GString *lines = g_string_new(NULL);
    g_string_printf(lines, "docker build -t %s-env - <%s/Dockerfile\ndocker run --rm", image, word);
    g_autoptr(GHashTable) mounted = g_hash_table_new(NULL, NULL);
    EACH (const Step, step, plan->steps) {
        EACH (const StepInput, given, step->inputs) {
            if (given->input->content || !g_hash_table_add(mounted, (gpointer)given->input))
                continue;
            /* render_scripts() has reported any image that cannot be unpacked. */
            g_autofree char *origin = walk_origin(given->input, NULL);
            append_mount(lines, origin ? origin : given->input->path, given->at, ",readonly");
        }
    }
    append_mount(lines, absolute, RENDER_SCRIPTS, "");
    g_string_append_printf(lines, " %s-env " RENDER_SCRIPTS "/build-all.sh", image);
    return g_string_free(lines, FALSE);
}
