#include "verdict/board-audit.h"

#include "audit/audit.h"

static Waiver *list_waivers(const Profile *profile)
{
    const GPtrArray *entries = node_children(node_get(profile->root, "audit"), "waive");
    Waiver *waivers = g_new0(Waiver, entries->len + 1);
    Waiver *next = waivers;
    EACH (const Node, entry, entries)
        *next++ = (Waiver){node_text(entry, "check", NULL), node_text(entry, "file", NULL),
                           node_text(entry, "reason", NULL)};
    return waivers;
}

static System system_of(const Os *os)
{
    if (os->has_rootfs)
        return SYSTEM_LINUX;
    return g_str_equal(os->name, "android") ? SYSTEM_ANDROID : SYSTEM_WINDOWS;
}

static GStrv list_library_path(const Profile *profile, const char *const *more)
{
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    EACH (const Node, folder, node_children(node_get(profile->root, "audit"), "library-path"))
        g_strv_builder_add(folders, folder->text);
    if (more)
        g_strv_builder_addv(folders, (const char **)more);
    return g_strv_builder_end(folders);
}

Findings *board_audit(BoardAudit audit, const char *const *paths, GError **error)
{
    g_auto(GStrv) library_path = list_library_path(audit.profile, audit.library_path);
    const Board *board = audit.board ? audit.board : &audit.profile->board;
    g_autoptr(Tree) tree = tree_open_rootfs(audit.rootfs, error);
    g_autofree Waiver *waivers = list_waivers(audit.profile);
    AuditTarget target = {
        .rootfs = tree,
        .rootfs_path = audit.rootfs,
        .system = system_of(board->os),
        .api = node_text(audit.profile->toolchain, "api", NULL),
        .cpu = board->cpu,
        .fpu = board->fpu,
        .float_abi = board->float_abi,
        .page_size = (int)board->page_size,
        .kernel = board->kernel,
        .dlopened = audit.opened,
        .library_path = (const char *const *)library_path,
        .waivers = waivers,
    };
    return tree ? audit_run(paths, &target, error) : NULL;
}
