/* Every name is opened from its folder's descriptor, so no path is too long, and no link that
 * appears meanwhile is followed. */
#include "input/walk.h"

#include "base/each.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "firmware/firmware.h"
#include "input/outputs.h"
#include "input/selection.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* In an image's layer, .wh.NAME is an order to delete NAME. */
#define WHITEOUT_PREFIX ".wh."

/* Should the name be that of a FIFO, opening it must not wait for a writer. */
enum { FOR_READING = O_RDONLY | O_CLOEXEC | O_NONBLOCK };

typedef struct {
    MemberHandler handle;
    gpointer data;
    const Tree *archive; /* where the members are, unless on the disk */
    Selection *selection;
    LeftOut *left_out;
    GPtrArray *waiting; /* of Member: folders that are handed over only if something in them is */
    GPtrArray *unreadable; /* paths, as are the next */
    GPtrArray *whiteouts;
} Walk;

static void member_close(Member *member)
{
    if (member->descriptor >= 0)
        close(member->descriptor);
    g_bytes_unref(member->content);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Member, member_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DIR, closedir)

static gboolean has_content(const struct stat *status)
{
    return S_ISREG(status->st_mode) || S_ISDIR(status->st_mode);
}

static mode_t mode_in_build(mode_t mode)
{
    if (S_ISLNK(mode))
        return S_IFLNK | 0777;
    if (S_ISDIR(mode))
        return S_IFDIR | 0755;
    return S_IFREG | (mode & 0111 ? 0755 : 0644);
}

static GPtrArray *list_names(const Walk *walk, const Member *folder, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    if (walk->archive) {
        g_autofree char **packed = tree_list(walk->archive, folder->path);
        for (char **name = packed; *name; name++)
            g_ptr_array_add(names, *name);
        return g_steal_pointer(&names);
    }
    g_autoptr(DIR) entries = fdopendir(fcntl(folder->descriptor, F_DUPFD_CLOEXEC, 0));
    for (const struct dirent *entry = NULL; entries && (errno = 0, entry = readdir(entries));) {
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
            g_ptr_array_add(names, g_strdup(entry->d_name));
    }
    if (errno) {
        member_fail(folder, g_strerror(errno), error);
        return NULL;
    }
    texts_sort(names);
    return g_steal_pointer(&names);
}

/* Fills in the member's status, and its descriptor or its TARGET. On failure, errno says why. */
static gboolean open_child(int folder, const char *name, Member *member, char **target)
{
    if (fstatat(folder, name, &member->status, AT_SYMLINK_NOFOLLOW) != 0)
        return FALSE;
    if (S_ISLNK(member->status.st_mode)) {
        member->target = *target = g_malloc0(PATH_MAX);
        return readlinkat(folder, name, *target, PATH_MAX - 1) >= 0;
    }
    return !has_content(&member->status) ||
           (member->descriptor = openat(folder, name, FOR_READING | O_NOFOLLOW)) >= 0;
}

/* Takes CONTENT. */
static void give_content(Member *member, GBytes *content, mode_t permissions)
{
    member->content = content;
    member->status.st_size = (off_t)g_bytes_get_size(content);
    member->status.st_mode = S_IFREG | permissions;
}

static gboolean open_packed(const Tree *archive, Member *member, char **target, GError **error)
{
    TreeKind kind = tree_kind(archive, member->path);
    if (kind != TREE_FILE) {
        member->status.st_mode = kind == TREE_FOLDER ? S_IFDIR : kind == TREE_LINK ? S_IFLNK : 0;
        member->target = *target = tree_link_target(archive, member->path);
        return TRUE;
    }
    GBytes *content = tree_read(archive, member->path, error);
    if (content)
        give_content(member, content, tree_is_executable(archive, member->path) ? 0755 : 0644);
    return content != NULL;
}

static gboolean hand_over(Walk *walk, const Member *member, GError **error)
{
    if (member)
        g_ptr_array_add(walk->waiting, (gpointer)member);
    EACH (const Member, next, walk->waiting) {
        if (walk->handle && !walk->handle(next, walk->data, error))
            return FALSE;
    }
    g_ptr_array_set_size(walk->waiting, 0);
    return TRUE;
}

static gboolean leave_out(GPtrArray *paths, const char *path)
{
    g_ptr_array_add(paths, g_strdup(path));
    return TRUE;
}

static gboolean visit(Walk *walk, Member *member, gboolean ignored, GError **error);

static gboolean visit_child(Walk *walk, const Member *folder, const char *name, gboolean is_output,
                            GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    if (selection_excludes(walk->selection, path))
        return TRUE;
    if (is_output && !selection_includes(walk->selection, path))
        return leave_out(walk->left_out->outputs, path);
    Ignores ignores = selection_judge(walk->selection, path);
    if (ignores == IGNORES_ALL)
        return leave_out(walk->left_out->ignored, path);
    if (g_str_has_prefix(name, WHITEOUT_PREFIX))
        return leave_out(ignores ? walk->left_out->ignored : walk->whiteouts, path);

    g_autofree char *target = NULL;
    g_auto(Member) member = {.input = folder->input, .path = path, .descriptor = -1};
    if (walk->archive) {
        if (!open_packed(walk->archive, &member, &target, error))
            return FALSE;
    } else if (!open_child(folder->descriptor, name, &member, &target)) {
        if (ignores)
            return leave_out(walk->left_out->ignored, path);
        if (errno != EACCES && errno != EPERM)
            return member_fail(&member, g_strerror(errno), error);
        return leave_out(walk->unreadable, path);
    }
    return !(member.target || has_content(&member.status)) ||
           visit(walk, &member, ignores != IGNORES_NOTHING, error);
}

static gboolean visit_children(Walk *walk, const Member *folder, GError **error)
{
    g_autoptr(GPtrArray) names = list_names(walk, folder, error);
    if (!names || !selection_enter(walk->selection, folder, names, error))
        return FALSE;
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (folder->input->filter == FILTER_SOURCE && !walk->archive)
        outputs_find(folder, names, outputs);
    EACH (const char, name, names) {
        if (!visit_child(walk, folder, name, g_hash_table_contains(outputs, name), error))
            return FALSE;
    }
    return TRUE;
}

/* A folder that is IGNORED, or that is there for envgen's outputs, is taken only for its members.
 */
static gboolean visit(Walk *walk, Member *member, gboolean ignored, GError **error)
{
    /* Without the executable bit, the tarball's copy has the digest of the user's file. */
    mode_t unseen = member->input->shipped_at ? 0111 : 0;
    member->mode = mode_in_build(member->status.st_mode & ~unseen);
    LeftOut *left_out = walk->left_out;
    gboolean is_top = !*member->path;
    gboolean is_output = !is_top && member->input->filter == FILTER_SOURCE && outputs_has(member);
    if (!S_ISDIR(member->mode)) {
        if (ignored || selection_drops(walk->selection, member))
            return leave_out(left_out->ignored, member->path);
        return is_output ? leave_out(left_out->outputs, member->path)
                         : hand_over(walk, member, error);
    }

    unsigned ignored_before = left_out->ignored->len, outputs_before = left_out->outputs->len;
    g_ptr_array_add(walk->waiting, member);
    if (!visit_children(walk, member, error))
        return FALSE;
    if (is_top || !(ignored || is_output || left_out->outputs->len > outputs_before))
        return hand_over(walk, NULL, error);
    if (!g_ptr_array_remove(walk->waiting, member))
        return TRUE;
    g_ptr_array_set_size(left_out->ignored, (int)ignored_before);
    g_ptr_array_set_size(left_out->outputs, (int)outputs_before);
    return leave_out(ignored ? left_out->ignored : left_out->outputs, member->path);
}

static gboolean open_top(const Input *input, Member *top, GError **error)
{
    *top = (Member){.input = input, .path = "", .descriptor = -1};
    if (input->content) {
        give_content(top, g_bytes_ref(input->content), 0644);
        return TRUE;
    }
    if (stat(input->path, &top->status) != 0)
        return member_fail(top, g_strerror(errno), error);
    if (!has_content(&top->status))
        return member_fail(top, "it is neither a file nor a folder", error);
    top->descriptor = open(input->path, FOR_READING);
    return top->descriptor >= 0 || member_fail(top, g_strerror(errno), error);
}

gboolean walk_can_start(const Input *input, GError **error)
{
    g_auto(Member) top;
    return open_top(input, &top, error);
}

gboolean walk_unpacks(const Input *input)
{
    return (input->filter == FILTER_ROOTFS || input->filter == FILTER_UNPACK) &&
           !file_is_folder(input->path);
}

void left_out_clear(LeftOut *left_out)
{
    g_clear_pointer(&left_out->ignored, g_ptr_array_unref);
    g_clear_pointer(&left_out->outputs, g_ptr_array_unref);
}

char *walk_origin(const Input *input, GError **error)
{
    return input->filter == FILTER_ROOTFS && !file_is_folder(input->path)
               ? firmware_locate(input->path, input->partition, error)
               : g_strdup(input->path);
}

/* As in steps/component/local-source.sh, a source starts in the one folder that it is packed in. */
static Tree *open_tree(const Input *input, GError **error)
{
    g_autofree char *origin = walk_origin(input, error);
    g_autoptr(Tree) tree = origin ? tree_open(origin, error) : NULL;
    if (!tree || input->filter == FILTER_ROOTFS)
        return g_steal_pointer(&tree);
    g_autofree char *folder = tree_lone_folder(tree);
    return tree_enter(tree, folder ? folder : "/");
}

/* A build from a part of its source may well succeed, and ship a program that lacks something. A
 * root filesystem or an SDK, though, is seldom wholly readable, and is seldom needed whole. */
static gboolean account_for(const GPtrArray *paths, const char *what, const Input *input,
                            GError **error)
{
    if (!paths->len)
        return TRUE;
    g_autofree char *top = text_printable(input->path), *list = text_list_some(paths);
    const char *advice = "if the build does not need them, list them under 'exclude'";
    if (input->filter == FILTER_SOURCE || input->filter == FILTER_UNPACK)
        return FAIL(error, ERROR_INPUT, "the source %s has %s: %s; %s", top, what, list, advice);

    /* An input is walked for its digest and again for its content. Quarks recall what was said. */
    g_autofree char *warning =
        g_strdup_printf("envgen: warning: %s: left out %s: %s; %s\n", top, what, list, advice);
    if (!g_quark_try_string(warning))
        fputs(g_intern_string(warning), stderr);
    return TRUE;
}

gboolean walk_survey(const Input *input, MemberHandler handle, gpointer data, LeftOut *left_out,
                     GError **error)
{
    left_out->ignored = g_ptr_array_new_with_free_func(g_free);
    left_out->outputs = g_ptr_array_new_with_free_func(g_free);
    g_auto(Member) top;
    g_autoptr(Tree) tree = NULL;
    if (!open_top(input, &top, error) || ((input->filter == FILTER_ROOTFS || walk_unpacks(input)) &&
                                          !(tree = open_tree(input, error))))
        return FALSE;
    g_autoptr(Selection) selection = selection_new(input, tree, error);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GPtrArray) unreadable = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) whiteouts = g_ptr_array_new_with_free_func(g_free);
    const Tree *archive = walk_unpacks(input) ? tree : NULL;
    Walk walk = {handle, data, archive, selection, left_out, waiting, unreadable, whiteouts};
    if (archive)
        top.status.st_mode = S_IFDIR;
    return selection && visit(&walk, &top, FALSE, error) &&
           account_for(unreadable, "unreadable paths", input, error) &&
           account_for(whiteouts, WHITEOUT_PREFIX "* names, which no image can hold", input, error);
}

gboolean walk_input(const Input *input, MemberHandler handle, gpointer data, GError **error)
{
    g_auto(LeftOut) left_out = {0};
    return walk_survey(input, handle, data, &left_out, error);
}
