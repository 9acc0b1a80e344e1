#include "firmware/root.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"
#include "fs/tree.h"

/* A partition for /var or /boot can have a lib folder too. */
static gboolean could_start(const Tree *tree)
{
    const char *const *signs =
        WORDS("lib*/ld-*", "usr/lib*/ld-*", "lib*/libc.so*", "bin/busybox", "sbin/init", "init");
    for (; *signs; signs++) {
        g_auto(GStrv) found = tree_glob(tree, *signs);
        if (*found)
            return TRUE;
    }
    return FALSE;
}

static gboolean same_file(const Tree *a, const Tree *b, const char *path)
{
    g_autofree char *link_a = tree_link_target(a, path), *link_b = tree_link_target(b, path);
    if (link_a || link_b)
        return g_strcmp0(link_a, link_b) == 0;
    g_autoptr(GBytes) bytes_a = tree_read(a, path, NULL), bytes_b = tree_read(b, path, NULL);
    return bytes_a && bytes_b && g_bytes_equal(bytes_a, bytes_b);
}

static gboolean same_files(const Tree *a, const Tree *b)
{
    g_auto(GStrv) paths_a = tree_walk(a), paths_b = tree_walk(b);
    gboolean same = g_strv_equal((const char *const *)paths_a, (const char *const *)paths_b);
    for (char **path = paths_a; same && *path; path++)
        same = same_file(a, b, *path);
    return same;
}

static char *list_parts(const GPtrArray *parts)
{
    GString *list = g_string_new(NULL);
    EACH (const Part, part, parts) {
        g_autofree char *description = part_describe(part);
        g_string_append_printf(list, "\n  %s", description);
    }
    return g_string_free(list, FALSE);
}

static const Part *fail_without_root(const GPtrArray *parts, const char *wanted, GError **error)
{
    g_autofree char *list = list_parts(parts);
    g_autofree char *shown = text_printable(wanted ? wanted : "");
    const char *advice = strstr(list, "crypto_LUKS") ? "it is encrypted, so copy the board's files"
                         : strstr(list, "past the")  ? "it is cut short, so download it again"
                         : wanted                    ? "choose one by its number or its name"
                                                     : "copy the board's files";
    return FAIL_NULL(error, ERROR_INPUT,
                     "has no root filesystem%s%s that envgen can read; %s. It holds:%s",
                     wanted ? " called " : "", shown, advice, list);
}

const Part *root_choose(const GPtrArray *parts, const char *wanted, GString *remark, GError **error)
{
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    g_autoptr(Tree) first = NULL;
    gboolean are_equal = TRUE;
    EACH (Part, part, parts) {
        g_autoptr(Tree) tree = part->files ? tree_open_rootfs(part->files, NULL) : NULL;
        if (!tree || !(wanted || parts->len == 1 || could_start(tree)))
            continue;
        g_ptr_array_add(roots, part);
        if (first)
            are_equal = are_equal && same_files(first, tree);
        else
            first = g_steal_pointer(&tree);
    }
    if (!roots->len)
        return fail_without_root(parts, wanted, error);

    g_autofree char *list = list_parts(roots);
    if (!are_equal)
        return FAIL_NULL(error, ERROR_INPUT,
                         "has %u root filesystems that differ; give the number or the name of one "
                         "to --partition, or as 'partition' beside its 'path':%s",
                         roots->len, list);
    g_autofree char *taken = part_describe(roots->pdata[0]);
    if (roots->len > 1)
        g_string_printf(remark, "has %u equal root filesystems; taking %s", roots->len, taken);
    return roots->pdata[0];
}
