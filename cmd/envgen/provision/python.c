#include "provision/python.h"

#include "base/error.h"
#include "fetch/netrc.h"
#include "fetch/store.h"
#include "planner/planner.h"
#include "provision/board-files.h"
#include "provision/wheels.h"

#include <stdio.h>

/* Runs one of the scripts that steps/fetch/python.sh runs, which fills FOLDER. */
static gboolean run_script(const char *name, const char *folder, const char *const *arguments,
                           GError **error)
{
    g_autoptr(ScratchFolder) scripts = scratch_folder_new(g_get_tmp_dir(), error);
    if (!scripts || !wheels_need_pip(error))
        return FALSE;
    for (const char *const *file = WORDS(name, "board_python.py", "index.py"); *file; file++) {
        g_autofree char *template = g_strconcat("features/python/", *file, NULL);
        g_autofree char *path = g_build_filename(scripts, *file, NULL);
        const char *text = file_template(template);
        if (!file_write(path, text, strlen(text), 0600, error))
            return FALSE;
    }
    g_autofree char *script = g_build_filename(scripts, name, NULL);
    g_autofree const char **argv =
        words_join(WORDS("python3", "-B", script, folder), arguments, NULL);
    g_autofree char *output = netrc_output(g_getenv("NETRC"), argv, error);
    return output != NULL;
}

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
    return board ? board_files_run(board, scratch, error) : NULL;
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
    if (!run_script("gather.py", top, WORDS(rootfs, step->download->request), error))
        return FALSE;

    node_set_words(entry, "files", NULL);
    for (const char *const *folder = WORDS("", "build/", "run/"); *folder; folder++) {
        if (!store_folder(top, *folder, node_get(entry, "files"), error))
            return FALSE;
    }
    return TRUE;
}

gboolean python_fetch(const GPtrArray *parcels, GError **error)
{
    if (!parcels->len)
        return TRUE;
    g_autoptr(GString) lines = g_string_new(NULL);
    EACH (const Parcel, parcel, parcels)
        g_string_append_printf(lines, "%s %s\n", parcel->sha256, parcel->file);
    fprintf(stderr, "Fetching %u of Python's packages from pip's index\n", parcels->len);
    g_autoptr(ScratchFolder) scratch = scratch_folder_for_large_files(error);
    return scratch && run_script("fetch.py", scratch, WORDS(lines->str), error) &&
           wheels_store(parcels, scratch, error);
}
