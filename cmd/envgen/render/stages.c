/* Every stage sees the build's files under /envgen, laid out as `envgen scripts` writes them. It
 * copies only those that it uses, since they decide when it is redone. So a context sorts them:
 *
 *   scripts/       envgen's templates
 *   stages/STEP/   the script of that step, and the files that are its own
 *   lock/STEP/     what a lock adds for that step; lock/all/ has the templates for it
 *
 * A folder under stages/ or lock/ is laid over /envgen whole. That takes a single COPY, whatever
 * the user has called the files, and some engines take a slow snapshot after each instruction. */
#include "render/stages.h"

#include "base/files.h"
#include "graph/step-script.h"

char *render_output_path(const char *step, const char *name)
{
    return g_build_filename(RENDER_SCRIPTS "/work/out", step, name, NULL);
}

char *render_script_path(const Step *step)
{
    return g_strdup_printf(RENDER_SCRIPTS "/%s.sh", step->name);
}

static void put(const Stages *stages, const char *folder, const char *path, GBytes *content)
{
    g_autofree char *placed = g_strconcat(folder, path, NULL);
    files_add(stages->files, placed, content);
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
        if (g_tree_lookup(system->files, path))
            return TRUE;
    }
    return g_tree_lookup(plan->common_files, path) != NULL;
}

/* A file that two steps read lies in the folder of the later one. */
static const Step *find_owner(const Plan *plan, const char *path)
{
    const Step *owner = NULL;
    EACH (const Step, step, plan->steps) {
        if (g_tree_lookup(step->files, path))
            owner = step;
    }
    return owner;
}

/* The folder that a template is copied with: its own or, in a feature, the feature's. */
static char *folder_of(const char *path)
{
    const char *end = g_str_has_prefix(path, "features/") ? strchr(strchr(path, '/') + 1, '/')
                                                          : strrchr(path, '/');
    return g_strndup(path, (size_t)(end + 1 - path));
}

/* One COPY for each folder of TEMPLATES. A feature comes whole. */
static void copy_templates(const Stages *stages, GTree *templates)
{
    for (GTreeNode *file = g_tree_node_first(templates); file;) {
        g_autofree char *folder = folder_of(g_tree_node_key(file));
        gboolean whole = g_str_has_prefix(folder, "features/");
        g_string_append_printf(stages->text, "COPY %s", stages->origin);
        if (whole)
            g_string_append_printf(stages->text, "scripts/%s ", folder);
        for (; file; file = g_tree_node_next(file)) {
            const char *path = g_tree_node_key(file);
            g_autofree char *its_folder = folder_of(path);
            if (!g_str_equal(its_folder, folder))
                break;
            put(stages, "scripts/", path, g_tree_node_value(file));
            if (!whole)
                g_string_append_printf(stages->text, "scripts/%s ", path);
        }
        g_string_append_printf(stages->text, RENDER_SCRIPTS "/%s\n", folder);
    }
}

static void copy_folders(const Stages *stages, const char *folders)
{
    g_string_append_printf(stages->text, "COPY %s%s" RENDER_SCRIPTS "/\n", stages->origin, folders);
}

/* Adds FOLDER to a list for copy_folders(). */
static void list_folder(GString *folders, const char *folder)
{
    if (!strstr(folders->str, folder))
        g_string_append_printf(folders, "%s ", folder);
}

/* Fills stages/STEP/, and returns that path. */
static char *put_own_files(const Stages *stages, const Step *step)
{
    char *folder = g_strdup_printf("stages/%s/", step->name);
    g_autofree char *name = g_strconcat(step->name, ".sh", NULL);
    g_autoptr(GBytes) script = step_script(step);
    put(stages, folder, name, script);
    EACH_FILE (file, step->files) {
        const char *path = g_tree_node_key(file);
        if (!files_is_template(path) && find_owner(stages->plan, path) == step)
            put(stages, folder, path, g_tree_node_value(file));
    }
    return folder;
}

static void copy_used_files(const Stages *stages, const Step *step)
{
    g_autoptr(GTree) templates = files_new();
    g_autoptr(GString) folders = g_string_new(NULL);
    g_autofree char *own = put_own_files(stages, step);
    list_folder(folders, own);
    EACH_FILE (file, step->files) {
        const char *path = g_tree_node_key(file);
        if (inherits_file(stages->plan, step, path))
            continue;
        if (files_is_template(path)) {
            files_add(templates, path, g_tree_node_value(file));
        } else if (find_owner(stages->plan, path) != step) {
            g_autofree char *shared = put_own_files(stages, find_owner(stages->plan, path));
            list_folder(folders, shared);
        }
    }
    EACH_FILE (file, step->lock_files) {
        const char *path = g_tree_node_key(file);
        if (g_tree_lookup(stages->plan->common_files, path))
            continue;
        g_autofree char *folder =
            g_strdup_printf("lock/%s/", files_is_template(path) ? "all" : step->name);
        put(stages, folder, path, g_tree_node_value(file));
        list_folder(folders, folder);
    }
    copy_templates(stages, templates);
    copy_folders(stages, folders->str);
}

/* Also those of the steps that a sealed build leaves out. */
static void copy_all_files(const Stages *stages)
{
    EACH (const Step, step, stages->plan->steps) {
        g_free(put_own_files(stages, step));
        EACH_FILE (file, step->files) {
            if (files_is_template(g_tree_node_key(file)))
                put(stages, "scripts/", g_tree_node_key(file), g_tree_node_value(file));
        }
    }
    copy_folders(stages, "scripts/ stages/* ");
}

/* Copies FOLDER/NAME from the image that holds OWNER's files, or else from the context. */
static void copy_given(const Stages *stages, gconstpointer owner, const char *folder,
                       const char *name, const char *to)
{
    g_string_append(stages->text, "COPY ");
    if (stages->sources.images)
        g_string_append_printf(stages->text, "--from=%s /",
                               (const char *)g_hash_table_lookup(stages->sources.images, owner));
    g_string_append_printf(stages->text, "%s/%s %s\n", folder, name, to);
}

static void copy_output(const Stages *stages, const Step *needed)
{
    g_autofree char *output = render_output_path(needed->name, NULL);
    if (stages->sources.sealed && needed->download)
        copy_given(stages, needed, "downloads", needed->name, output);
    else
        g_string_append_printf(stages->text, "COPY --from=%s %s %s\n", needed->name, output,
                               output);
}

void stages_add_base(const Stages *stages)
{
    const char *settings = file_template("docker/dpkg.cfg");
    g_autoptr(GBytes) content = g_bytes_new_static(settings, strlen(settings));
    put(stages, "docker/", "dpkg.cfg", content);
    g_string_append_printf(stages->text, "COPY %sdocker/dpkg.cfg /etc/dpkg/dpkg.cfg.d/envgen\n",
                           stages->origin);
    if (!stages->plan->record) {
        copy_templates(stages, stages->plan->common_files);
        return;
    }
    /* A replay does not know which step reads which of its files. */
    EACH_FILE (file, stages->plan->common_files)
        put(stages, "stages/base/", g_tree_node_key(file), g_tree_node_value(file));
    copy_folders(stages, "stages/base/ ");
}

void stages_add_step(const Stages *stages, const Step *step)
{
    g_string_append_printf(stages->text, "\n# %s.\nFROM %s AS %s\n", step->purpose,
                           step->from ? step->from->name : "base", step->name);
    EACH (const StepInput, given, step->inputs)
        copy_given(stages, given->input, "inputs", given->input->name, given->at);
    EACH (const Step, needed, step->needs) {
        if (!inherits_output(step, needed))
            copy_output(stages, needed);
    }
    if (step->records)
        copy_all_files(stages);
    else if (!step->from || !step->from->records)
        copy_used_files(stages, step);

    /* The step refuses a password in a build argument, so no other instruction may see one: it
     * would succeed, and be recorded. */
    if (step->download)
        g_string_append(stages->text, "ARG MIRROR\nARG SECURITY_MIRROR\n");
    if (download_is(step->download, DOWNLOAD_WHEELS) ||
        download_is(step->download, DOWNLOAD_PYTHON))
        g_string_append(stages->text, "ARG PIP_INDEX_URL\n");
    /* An engine reads the two streams apart, and would log their lines out of order. */
    g_autofree char *script = render_script_path(step);
    if (!step->held)
        g_string_append_printf(stages->text, "RUN sh %s 2>&1\n", script);
}
