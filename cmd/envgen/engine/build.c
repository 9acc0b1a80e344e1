#include "engine/build.h"

#include "base/error.h"
#include "base/files.h"
#include "engine/progress.h"

#include <gio/gio.h>

typedef struct {
    GOutputStream *file;
    BuildLog *log;
    Progress progress;
} Watcher;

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

static GStrv build_arguments(const Build *build, const char *id_path)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    add_argument(arguments, "--tag=%s", build->tag);
    add_argument(arguments, "--iidfile=%s", id_path);
    add_argument(arguments, "--build-arg=BASE=%s", build->base);
    if (build->network)
        add_argument(arguments, "--network=%s", build->network);
    if (g_getenv("ENVGEN_MIRROR"))
        add_argument(arguments, "--build-arg=MIRROR=%s", g_getenv("ENVGEN_MIRROR"));
    /* Each builder gets the job count in a way that it keeps out of the cache key. */
    if (build->jobs && engine_uses_legacy_builder(build->engine))
        add_argument(arguments, "--add-host=envgen-jobs-%d:127.0.0.1", build->jobs);
    else if (build->jobs)
        add_argument(arguments, "--build-arg=FTP_PROXY=envgen-jobs-%d", build->jobs);
    /* Named without a value, these come from the environment, and so stay off the command line. */
    for (const char *const *proxy = WORDS("http_proxy", "https_proxy", "no_proxy"); *proxy;
         proxy++) {
        if (g_getenv(*proxy))
            add_argument(arguments, "--build-arg=%s", *proxy);
    }
    return g_strv_builder_end(arguments);
}

static gboolean run_watched(const Build *build, const char *context, const char *id_path,
                            GError **error)
{
    g_autoptr(GFile) log_file = g_vfs_get_file_for_path(g_vfs_get_local(), build->log_path);
    g_autoptr(GFileOutputStream) file = g_file_append_to(log_file, G_FILE_CREATE_NONE, NULL, error);
    if (!file)
        return FALSE;

    g_autoptr(BuildLog) log = build_log_new();
    Watcher watcher = {G_OUTPUT_STREAM(file), log, progress_start()};
    g_auto(GStrv) arguments = build_arguments(build, id_path);
    gboolean built = engine_build(build->engine, context, (const char *const *)arguments,
                                  watch_line, &watcher, NULL);
    progress_end(&watcher.progress);
    if (built)
        return TRUE;

    /* The daemon would remove it too, but only some time after its client has gone. */
    if (process_caught_signal() && build_log_container(log))
        process_tidy(WORDS(build->engine->name, "rm", "--force", build_log_container(log)));
    g_autofree char *explanation = build_log_explain(log);
    return FAIL(error, ERROR_FAILED, "%s\nThe full log is in %s", explanation, build->log_path);
}

char *build_run(const Build *build, GError **error)
{
    g_autoptr(ScratchFolder) context = scratch_folder_new(g_get_tmp_dir(), error);
    if (!context)
        return NULL;
    g_autofree char *path = g_build_filename(context, "Dockerfile", NULL);
    g_autofree char *id_path = g_build_filename(context, "image-id", NULL);
    char *id = NULL;
    if (!file_write(path, build->dockerfile, strlen(build->dockerfile), 0666, error) ||
        !file_write(build->log_path, "", 0, 0666, error) ||
        !run_watched(build, context, id_path, error) ||
        !g_file_get_contents(id_path, &id, NULL, error))
        return NULL;
    return g_strstrip(id);
}
