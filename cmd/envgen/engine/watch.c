#include "engine/watch.h"

#include "base/error.h"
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

gboolean watch_build(const Engine *engine, const char *context, const char *const *arguments,
                     const char *log_path, GError **error)
{
    g_autoptr(GFile) log_file = g_vfs_get_file_for_path(g_vfs_get_local(), log_path);
    g_autoptr(GFileOutputStream) file = g_file_append_to(log_file, G_FILE_CREATE_NONE, NULL, error);
    if (!file)
        return FALSE;

    g_autoptr(BuildLog) log = build_log_new();
    Watcher watcher = {G_OUTPUT_STREAM(file), log, progress_start()};
    gboolean built = engine_build(engine, context, arguments, watch_line, &watcher, NULL);
    progress_end(&watcher.progress);
    if (built)
        return TRUE;

    /* The daemon would remove it too, but only some time after its client has gone. */
    if (process_caught_signal() && build_log_container(log))
        process_tidy(WORDS(engine->name, "rm", "--force", build_log_container(log)));
    g_autofree char *explanation = build_log_explain(log);
    return FAIL(error, ERROR_FAILED, "%s\nThe full log is in %s", explanation, log_path);
}
