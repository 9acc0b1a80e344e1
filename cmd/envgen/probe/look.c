#include "probe/look.h"

char *look_for(const Tree *tree, const char *const *patterns)
{
    for (; *patterns; patterns++) {
        g_auto(GStrv) paths = tree_glob(tree, *patterns);
        if (*paths)
            return g_strdup(*paths);
    }
    return NULL;
}

ElfFacts *look_at_elf(const Tree *tree, const char *path)
{
    g_autoptr(GBytes) bytes = tree_read(tree, path, NULL);
    return bytes && elf_has_magic(bytes) ? elf_facts_read(bytes, NULL) : NULL;
}

char *look_in_bytes(const char *pattern, const void *bytes, size_t size)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!size || !g_regex_match_full(regex, bytes, (gssize)MIN(size, G_MAXINT), 0, 0, &match, NULL))
        return NULL;
    return g_match_info_fetch(match, 1);
}
