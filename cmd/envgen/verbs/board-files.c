#include "verbs/board-files.h"

#include "engine/build.h"
#include "render/dockerfile.h"

char *board_files_fetch(const Invocation *invocation, const ScratchFolder *scratch, GError **error)
{
    const Plan *plan = invocation->plan;
    const Step *last = plan->steps->pdata[plan->steps->len - 1];
    g_autofree char *name = g_strconcat(last->name, ".tar", NULL);
    g_autofree char *path = render_output_path(last->name, name);
    g_autofree char *log = g_build_filename(g_get_user_cache_dir(), "envgen", "board.log", NULL);

    BuildSettings settings = {invocation->engine, invocation->network, 0, log};
    g_autoptr(Build) build = build_new(plan, settings, error);
    if (!build || !build_start(build, error) ||
        !build_run(build, last->name, WORDS(path), scratch, error))
        return NULL;
    return g_build_filename(scratch, name, NULL);
}
