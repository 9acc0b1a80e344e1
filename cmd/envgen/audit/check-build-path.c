/* `build-path`: whether a file names a folder that only the machine that built it had. */
#include "audit/checks.h"

/* Fewer names than this, as in /tmp/socket or /home/pi/model, are likelier meant for the board. */
enum { FEWEST_NAMES = 4, LONGEST_SHOWN = 200 };

static const char *const build_roots[] = {
    "/Users/", "/__w/",     "/build/", "/builds/",    "/home/", "/root/",
    "/tmp/",   "/var/tmp/", "/work/",  "/workspace/", NULL,
};

/* Whether a path starts at AT, as it also does after a compiler's -I or -L. */
static gboolean starts_path(const char *start, const char *at)
{
    if (at - start >= 2 && at[-2] == '-' && (at[-1] == 'I' || at[-1] == 'L'))
        return TRUE;
    return at == start || !(is_path_character(at[-1]) || at[-1] == '}' || at[-1] == ')');
}

static gboolean has_build_root(const char *at, const char *end)
{
    for (const char *const *root = build_roots; *root; root++) {
        if ((size_t)(end - at) > strlen(*root) && memcmp(at, *root, strlen(*root)) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_search_path(const ElfFacts *facts, const char *path)
{
    return facts && ((facts->rpath && strstr(facts->rpath, path)) ||
                     (facts->runpath && strstr(facts->runpath, path)));
}

/* Complains, and returns TRUE, if the board lacks the folder that the first two names make. */
static gboolean report_path(const Inspection *at, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path + 1, "/", FEWEST_NAMES);
    if (g_strv_length(names) < FEWEST_NAMES || is_search_path(at->facts, path))
        return FALSE;
    g_autofree char *top = g_strconcat("/", names[0], "/", names[1], NULL);
    if (tree_kind(at->platform->inventory->rootfs->tree, top) != TREE_MISSING)
        return FALSE;

    g_autofree char *fix =
        at->facts
            ? g_strdup_printf("if it is a source file's name, compile with -ffile-prefix-map=%s=.; "
                              "if it is opened, make it relative to the program",
                              top)
            : g_strdup(
                  "make it relative to this file, with ${pcfiledir} or ${CMAKE_CURRENT_LIST_DIR}");
    complain(at, (Complaint){.severity = SEVERITY_WARNING, .cause = top, .fix = fix},
             "names %s, which looks like a path of the machine that built it", path);
    return TRUE;
}

/* Reports the first such path, and returns whether there was one. */
static gboolean scan(const Inspection *at, const char *start, size_t size)
{
    const char *end = start + size;
    for (const char *slash = start; (slash = memchr(slash, '/', (size_t)(end - slash))); slash++) {
        if (!starts_path(start, slash) || !has_build_root(slash, end))
            continue;
        size_t length = 0;
        while (length < LONGEST_SHOWN && slash + length < end && is_path_character(slash[length]))
            length++;
        g_autofree char *path = g_strndup(slash, length);
        if (report_path(at, path))
            return TRUE;
    }
    return FALSE;
}

/* Debug information is not loaded, and is meant to name the sources. */
void check_build_path(Inspection *at)
{
    size_t size;
    const char *start = g_bytes_get_data(at->file->bytes, &size);
    if (!at->facts) {
        if (size)
            scan(at, start, size);
        return;
    }
    EACH_VALUE (const ElfSpan, segment, at->facts->segments) {
        if (segment->size && scan(at, start + segment->offset, segment->size))
            return;
    }
}
