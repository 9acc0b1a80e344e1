#include "engine/build.h"

#include "base/error.h"
#include "base/files.h"
#include "engine/base-image.h"
#include "engine/import.h"
#include "engine/progress.h"
#include "render/dockerfile.h"

#include <gio/gio.h>

typedef struct {
    GOutputStream *file;
    BuildLog *log;
    Progress progress;
} Watcher;

Build *build_new(const Plan *plan, BuildSettings settings, GError **error)
{
    g_autoptr(Build) build = g_new0(Build, 1);
    build->plan = plan;
    build->settings = settings;
    build->images = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    EACH (Input, input, plan->inputs) {
        char *name = import_name_for(input, error);
        if (!name)
            return NULL;
        g_hash_table_insert(build->images, input, name);
    }
    build->dockerfile = render_dockerfile(plan, build->images, error);
    if (!build->dockerfile)
        return NULL;

    process_catch_signals();
    build->engine = engine_find(settings.engine, error);
    if (build->engine)
        build->base = base_image_provide(build->engine, plan->profile->base, error);
    return build->base ? g_steal_pointer(&build) : NULL;
}

void build_free(Build *build)
{
    g_hash_table_unref(build->images);
    g_free(build->dockerfile);
    g_free(build->base);
    g_free(build);
}

char *build_fingerprint(const Build *build)
{
    g_autofree char *base_id = engine_image_id(build->engine, build->base);
    return g_strjoin("\n", build->dockerfile, build->engine->name, base_id, NULL);
}

gboolean build_start(const Build *build, GError **error)
{
    EACH (const Input, input, build->plan->inputs) {
        if (!import_input(build->engine, input, g_hash_table_lookup(build->images, input), error))
            return FALSE;
    }
    return file_write(build->settings.log_path, "", 0, 0666, error);
}

static void watch_line(const char *line, gpointer data)
{
    Watcher *watcher = data;
    g_output_stream_printf(watcher->file, NULL, NULL, NULL, "%s\n", line);
    progress_show(&watcher->progress, build_log_read(watcher->log, line));
}

G_GNUC_PRINTF(2, 3) static void add_argument(GStrvBuilder *arguments, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *argument = g_strdup_vprintf(format, values);
    va_end(values);
    g_strv_builder_add(arguments, argument);
}

static GStrv build_arguments(const Build *build, const char *target, const char *id_path)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *tag = render_image_name(build->plan);
    if (target)
        add_argument(arguments, "--target=%s", target);
    else
        add_argument(arguments, "--tag=%s", tag);
    add_argument(arguments, "--iidfile=%s", id_path);
    add_argument(arguments, "--build-arg=BASE=%s", build->base);
    if (build->settings.network)
        add_argument(arguments, "--network=%s", build->settings.network);
    if (g_getenv("ENVGEN_MIRROR"))
        add_argument(arguments, "--build-arg=MIRROR=%s", g_getenv("ENVGEN_MIRROR"));
    /* Each builder gets the job count in a way that it keeps out of the cache key. */
    if (build->settings.jobs && engine_uses_legacy_builder(build->engine))
        add_argument(arguments, "--add-host=envgen-jobs-%d:127.0.0.1", build->settings.jobs);
    else if (build->settings.jobs)
        add_argument(arguments, "--build-arg=FTP_PROXY=envgen-jobs-%d", build->settings.jobs);
    /* Named without a value, these come from the environment, and so stay off the command line. */
    for (const char *const *proxy = WORDS("http_proxy", "https_proxy", "no_proxy"); *proxy;
         proxy++) {
        if (g_getenv(*proxy))
            add_argument(arguments, "--build-arg=%s", *proxy);
    }
    return g_strv_builder_end(arguments);
}

static gboolean run_watched(const Build *build, const char *target, const char *context,
                            const char *id_path, GError **error)
{
    g_autoptr(GFile) log_file =
        g_vfs_get_file_for_path(g_vfs_get_local(), build->settings.log_path);
    g_autoptr(GFileOutputStream) file = g_file_append_to(log_file, G_FILE_CREATE_NONE, NULL, error);
    if (!file)
        return FALSE;

    g_autoptr(BuildLog) log = build_log_new();
    Watcher watcher = {G_OUTPUT_STREAM(file), log, progress_start()};
    g_auto(GStrv) arguments = build_arguments(build, target, id_path);
    gboolean built = engine_build(build->engine, context, (const char *const *)arguments,
                                  watch_line, &watcher, NULL);
    progress_end(&watcher.progress);
    if (built)
        return TRUE;

    /* The daemon would remove it too, but only some time after its client has gone. */
    if (process_caught_signal() && build_log_container(log))
        process_tidy(WORDS(build->engine->name, "rm", "--force", build_log_container(log)));
    g_autofree char *explanation = build_log_explain(log);
    return FAIL(error, ERROR_FAILED, "%s\nThe full log is in %s", explanation,
                build->settings.log_path);
}

gboolean build_run(const Build *build, const char *target, const char *const *paths,
                   const char *folder, GError **error)
{
    g_autoptr(ScratchFolder) context = scratch_folder_new(g_get_tmp_dir(), error);
    if (!context)
        return FALSE;
    g_autofree char *path = g_build_filename(context, "Dockerfile", NULL);
    g_autofree char *id_path = g_build_filename(context, "image-id", NULL);
    g_autofree char *id = NULL;
    return file_write(path, build->dockerfile, strlen(build->dockerfile), 0666, error) &&
           run_watched(build, target, context, id_path, error) &&
           g_file_get_contents(id_path, &id, NULL, error) &&
           build->engine->copy_out(build->engine, g_strstrip(id), paths, folder, error);
}
