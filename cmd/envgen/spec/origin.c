#include "spec/origin.h"

#include "base/files.h"

#include <errno.h>
#include <sys/stat.h>

const Schema origin_input_schema = {
    .what = "a local input's name, such as rootfs",
    .pattern = "[a-z][a-z0-9.-]{0,59}",
};

char *origin_locate(const Node *path)
{
    g_autofree char *resolved = file_resolve(path->at.file, path->text);
    /* Behind a link, only the filesystem knows where .. leads. */
    char *real = realpath(resolved, NULL);
    return real ? real : g_canonicalize_filename(resolved, NULL);
}

void origin_check_path(const Node *path, const char *name, Diagnostics *diagnostics)
{
    g_autofree char *located = origin_locate(path);
    struct stat status;
    if (stat(located, &status) != 0)
        diagnose(diagnostics, path->at, "cannot read %s: %s; set the path of %s to where it is",
                 located, g_strerror(errno), name);
    else if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode))
        diagnose(diagnostics, path->at, "%s is no folder or archive; mount it, or copy its files",
                 located);
}

void origin_check(const Node *mapping, const char *name, const char *const *keys,
                  Diagnostics *diagnostics)
{
    unsigned count = 0;
    for (const char *const *key = keys; *key; key++)
        count += node_get(mapping, *key) != NULL;
    g_autofree char *all = g_strjoinv(", ", (char **)keys);
    const Node *url = node_get(mapping, "url");
    const Node *sha256 = node_get(mapping, "sha256");

    if (count != 1)
        diagnose(diagnostics, mapping->at, "%s comes from no one place; give it just one of: %s",
                 name, all);
    else if (url && !sha256)
        diagnose(diagnostics, url->key_at, "a download needs its 'sha256'; add it");
    else if (sha256 && !url)
        diagnose(diagnostics, sha256->key_at, "only a 'url' has a 'sha256'; remove it");
    else if (node_get(mapping, "debian") && node_get(mapping, "redistribute"))
        diagnose(diagnostics, node_get(mapping, "redistribute")->key_at,
                 "only a 'path' or a 'url' can be left out of a context; remove 'redistribute'");
    else if (node_get(mapping, "path"))
        origin_check_path(node_get(mapping, "path"), name, diagnostics);
}

gboolean origin_is_withheld(const Node *origin)
{
    return g_str_equal(node_text(origin, "redistribute", ""), "false");
}

static const char *const filter_names[] = {INPUT_FILTERS};

static void read_patterns(const Node *list, GStrv *patterns)
{
    g_autofree const char **words = node_words(list);
    g_strfreev(*patterns);
    *patterns = g_strdupv((char **)words);
}

void origin_read_selection(const Node *mapping, Input *input)
{
    read_patterns(node_get(mapping, "exclude"), &input->excludes);
    read_patterns(node_get(mapping, "include"), &input->includes);
    read_patterns(node_get(mapping, "ignore"), &input->ignores);
    g_free(input->partition);
    input->partition = g_strdup(node_text(mapping, "partition", NULL));
    input->filter = FILTER_NONE;
    for (unsigned i = 0; i < G_N_ELEMENTS(filter_names); i++) {
        if (g_str_equal(filter_names[i], node_text(mapping, "filter", "")))
            input->filter = (InputFilter)i;
    }
}

void origin_write_selection(const Input *input, Node *mapping)
{
    node_set_words(mapping, "exclude", (const char *const *)input->excludes);
    if (input->includes && *input->includes)
        node_set_words(mapping, "include", (const char *const *)input->includes);
    if (input->ignores && *input->ignores)
        node_set_words(mapping, "ignore", (const char *const *)input->ignores);
    if (input->partition)
        node_set_text(mapping, "partition", input->partition);
    if (input->filter)
        node_set_text(mapping, "filter", filter_names[input->filter]);
}

void origin_make_way(Node *base, const Node *layer)
{
    const char *const *kinds = WORDS("path", "url", "debian");
    for (const char *const *kind = kinds; base && *kind; kind++) {
        if (!node_get(layer, *kind) || node_get(base, *kind))
            continue;
        for (const char *const *key = WORDS("path", "partition", "url", "sha256", "debian"); *key;
             key++)
            node_remove(base, *key);
    }
}
