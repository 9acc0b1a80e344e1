#include "provision/board-files.h"

#include "firmware/firmware.h"
#include "provision/locks.h"
#include "provision/stages.h"
#include "render/dockerfile.h"
#include "spec/origin.h"

char *board_files_fetch(const Plan *plan, ProvisionSettings settings, const char *scratch,
                        GError **error)
{
    const Step *last = plan->steps->pdata[plan->steps->len - 1];
    g_autofree char *name = g_strconcat(last->name, ".tar", NULL);
    g_autofree char *path = render_output_path(last->name, name);
    g_autofree char *log = g_build_filename(g_get_user_cache_dir(), "envgen", "board.log", NULL);

    g_autoptr(Provision) provision = locks_provide(plan, settings, NULL, error);
    g_autoptr(Build) build =
        provision ? build_new(provision, (BuildSettings){.log_path = log}, error) : NULL;
    if (!build || !build_start(build, error) ||
        !build_run(build, last->name, WORDS(path), scratch, error))
        return NULL;
    return g_build_filename(scratch, name, NULL);
}

char *board_files_rootfs(const Plan *plan, ProvisionSettings settings, ScratchFolder **scratch,
                         GError **error)
{
    const Node *origin = plan->profile->board.rootfs;
    if (node_get(origin, "path") && !node_get(origin, "exclude")) {
        g_autofree char *path = origin_locate(node_get(origin, "path"));
        const char *partition = file_is_folder(path) ? NULL : node_text(origin, "partition", NULL);
        return firmware_locate(path, partition, error);
    }
    if (!(*scratch = scratch_folder_for_large_files(error)))
        return NULL;
    return origin ? board_files_fetch(plan, settings, *scratch, error) : g_strdup(*scratch);
}
