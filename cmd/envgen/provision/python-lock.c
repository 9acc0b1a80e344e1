#include "provision/python-lock.h"

#include "base/error.h"
#include "base/files.h"
#include "fetch/store.h"
#include "planner/planner.h"
#include "provision/python-index.h"
#include "provision/stages.h"

#include <stdio.h>

static char *fetch_rootfs(const Provision *provision, const char *scratch, GError **error)
{
    if (!provision->plan->stack) {
        g_set_error(error, ENVGEN_ERROR, ERROR_INPUT,
                    "only its lock says which Python packages it took; name that with --lock");
        return NULL;
    }
    g_autoptr(Plan) plan = plan_board(provision->plan->stack, (BoardRequest){.goal = GOAL_ROOTFS});
    Lock *lock = lock_new();
    lock_set_platform(lock, node_copy(provision->lock->platform));
    ProvisionSettings settings = provision->settings;
    settings.update = FALSE;
    g_autoptr(Provision) board = provision_new(plan, lock, settings, error);
    return board ? build_board_files(board, scratch, error) : NULL;
}

static gboolean store_folder(const char *top, const char *folder, Node *lines, GError **error)
{
    g_autofree char *place = g_build_filename(top, folder, NULL);
    g_auto(GStrv) names = file_list(place, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(place, *name, NULL);
        if (file_is_folder(path))
            continue;
        g_autofree char *sha256 = store_add_file(path, error);
        if (!sha256)
            return FALSE;
        g_autofree char *line = g_strconcat(sha256, " ", folder, *name, NULL);
        node_append_text(lines, line);
    }
    return TRUE;
}

gboolean python_lock(const Provision *provision, const Step *step, Node *entry, GError **error)
{
    g_autoptr(ScratchFolder) scratch = scratch_folder_for_large_files(error);
    g_autofree char *rootfs = scratch ? fetch_rootfs(provision, scratch, error) : NULL;
    if (!rootfs)
        return FALSE;
    fprintf(stderr, "Asking pip's index what to lock for %s\n", step->name);
    g_autofree char *top = g_build_filename(scratch, "files", NULL);
    if (!python_index_run("gather.py", top, WORDS(rootfs, step->download->request), error))
        return FALSE;

    node_set_words(entry, "files", NULL);
    for (const char *const *folder = WORDS("", "build/", "run/"); *folder; folder++) {
        if (!store_folder(top, *folder, node_get(entry, "files"), error))
            return FALSE;
    }
    return TRUE;
}
