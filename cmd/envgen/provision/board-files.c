#include "provision/board-files.h"

#include "firmware/firmware.h"
#include "fs/sha256.h"
#include "input/digest.h"
#include "provision/locks.h"
#include "provision/stages.h"
#include "render/dockerfile.h"
#include "spec/origin.h"

gboolean board_files_make_image(const Plan *plan, ProvisionSettings settings, const char *name,
                                GError **error)
{
    g_autofree char *log = file_in_cache("", BOARD_LOG);
    g_autoptr(Provision) provision = locks_provide(plan, settings, NULL, error);
    g_autoptr(Build) build =
        provision ? build_new(provision, (BuildSettings){.log_path = log}, error) : NULL;
    return build && build_last_stage_as(build, name, error);
}

char *board_files_fetch(const Plan *plan, ProvisionSettings settings, const char *scratch,
                        GError **error)
{
    g_autoptr(Provision) provision = locks_provide(plan, settings, NULL, error);
    return provision ? build_board_files(provision, scratch, error) : NULL;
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

static gboolean add_text(Sha256 *sum, const char *text)
{
    if (text)
        sha256_add(sum, text, strlen(text) + 1);
    return text != NULL;
}

char *board_files_image_name(const Plan *plan, const char *unlocked, ProvisionSettings settings,
                             GError **error)
{
    g_autoptr(Sha256) sum = sha256_new();
    add_text(sum, unlocked);
    g_autofree char *dockerfile = render_dockerfile(plan, (Sources){0}, error);
    if (!add_text(sum, dockerfile))
        return NULL;
    EACH (const Input, input, plan->inputs) {
        g_autofree char *digest = input->unlocked ? g_strdup("") : input_digest(input, error);
        if (!add_text(sum, digest))
            return NULL;
    }
    if (settings.lock) {
        g_autoptr(GBytes) lock = file_map(settings.lock, error);
        if (!lock)
            return NULL;
        sha256_add(sum, bytes_text(lock), g_bytes_get_size(lock));
    }
    g_autofree char *digest = sha256_finish(sum);
    return g_strconcat("localhost/envgen-run:", digest, NULL);
}
