#include "device/libraries.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"
#include "elf/facts.h"
#include "fs/tar-writer.h"

/* Each round asks for what the last one's files need. */
enum { MOST_ROUNDS = 32 };

static const char *const essentials[] = {
    "ld*.so*",          "libc.so*",        "libuClibc-*.so",      "libm.so.6",           "/bin/sh",
    "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d/*", "/etc/ld-musl-*.path", NULL,
};

typedef struct {
    Remote *remote;
    TarWriter *tar;
    const char *const *folders;
    GHashTable *asked;  /* patterns */
    GString *questions; /* those that the next round asks for */
    GHashTable *copied; /* paths in the tar */
} Copy;

static void ask_for(Copy *copy, const char *pattern)
{
    if (!strchr(pattern, '\n') && g_hash_table_add(copy->asked, g_strdup(pattern)))
        g_string_append_printf(copy->questions, "%s\n", pattern);
}

static void ask_in(Copy *copy, const char *const *folders, const char *origin, const char *name)
{
    for (; folders && *folders; folders++) {
        g_autoptr(GString) path = g_string_new(*folders);
        g_string_replace(path, "${ORIGIN}", origin, 0);
        g_string_replace(path, "$ORIGIN", origin, 0);
        g_string_append_printf(path, "/%s", name);
        if (*path->str == '/')
            ask_for(copy, path->str);
    }
}

/* Files that are not the device's own have no folder there. */
static void ask_for_needs(Copy *copy, const Tree *tree, gboolean is_devices)
{
    g_auto(GStrv) paths = tree_walk(tree);
    for (char **path = paths; *path; path++) {
        g_autoptr(GBytes) bytes =
            tree_kind(tree, *path) == TREE_FILE ? tree_read(tree, *path, NULL) : NULL;
        g_autoptr(ElfFacts) facts =
            bytes && elf_has_magic(bytes) ? elf_facts_read(bytes, NULL) : NULL;
        if (!facts)
            continue;
        if (facts->interpreter)
            ask_for(copy, facts->interpreter);
        const char *search = facts->runpath ? facts->runpath : facts->rpath;
        g_auto(GStrv) own = g_strsplit(search ? search : "", ":", 0);
        g_autofree char *folder = g_path_get_dirname(*path);
        g_autofree char *origin = g_strconcat(is_devices ? "/" : "", folder, NULL);
        EACH (const char, name, facts->needed) {
            ask_for(copy, name);
            ask_in(copy, (const char *const *)own, origin, name);
            ask_in(copy, copy->folders, "", name);
        }
    }
}

/* Every folder of the copy is a real one, and each other name of a file is a link to it. */
static gboolean add_links(Copy *copy, char **found, GString *files, GError **error)
{
    for (; found[0] && found[1]; found += 2) {
        if (*found[0] != '/' || *found[1] != '/')
            continue;
        g_autofree char *named = g_canonicalize_filename(found[0], "/");
        g_autofree char *real = g_canonicalize_filename(found[1], "/");
        if (g_hash_table_add(copy->copied, g_strdup(real))) {
            g_string_append_printf(files, "%s\n", real + 1);
            if (!tar_add_folders_of(copy->tar, real + 1, error))
                return FALSE;
        }
        TarMember link = {named + 1, S_IFLNK | 0777, .target = real};
        if (g_hash_table_add(copy->copied, g_strdup(named)) &&
            (!tar_add_folders_of(copy->tar, link.path, error) ||
             !tar_add_header(copy->tar, &link, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean copy_round(Copy *copy, GError **error)
{
    RemoteCall search = {"libraries.sh", .text = copy->questions->str, .seconds = REMOTE_BRIEF};
    g_auto(GStrv) found = remote_ask_lines(copy->remote, search, error);
    g_string_truncate(copy->questions, 0);
    g_autoptr(GString) files = g_string_new(NULL);
    if (!found || !add_links(copy, found, files, error))
        return FALSE;
    if (!files->len)
        return TRUE;

    g_autoptr(GBytes) packed =
        remote_ask(copy->remote, (RemoteCall){"pack.sh", .text = files->str}, error);
    g_autofree char *path = g_build_filename(remote_scratch(copy->remote), "round.tar", NULL);
    if (!packed || !file_write(path, bytes_text(packed), g_bytes_get_size(packed), 0600, error))
        return FALSE;
    g_autoptr(Tree) tree = tree_open(path, error);
    if (tree)
        ask_for_needs(copy, tree, TRUE);
    return tree && tar_add_members(copy->tar, path, "^$", error);
}

gboolean libraries_copy_needed(Remote *remote, const Tree *tree, const char *const *names,
                               const char *const *folders, const char *path, GError **error)
{
    g_autoptr(TarWriter) tar = tar_writer_for_path(path, error);
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) copied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) questions = g_string_new(NULL);
    Copy copy = {remote, tar, folders, asked, questions, copied};
    for (const char *const *pattern = essentials; *pattern; pattern++)
        ask_for(&copy, *pattern);
    for (; names && *names; names++) {
        ask_for(&copy, *names);
        ask_in(&copy, folders, "", *names);
    }
    if (tree)
        ask_for_needs(&copy, tree, FALSE);
    for (unsigned round = 0; tar && questions->len && round < MOST_ROUNDS; round++) {
        if (!copy_round(&copy, error))
            return FALSE;
    }
    return tar && tar_finish(tar, error);
}

gboolean libraries_copy_all(Remote *remote, const char *path, GError **error)
{
    return libraries_copy_needed(remote, NULL, WORDS("*.so", "*.so.*"), NULL, path, error);
}
