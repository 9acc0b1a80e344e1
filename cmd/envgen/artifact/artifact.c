#include "artifact/artifact.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "fs/sha256.h"

#define LARGEST_TARBALL ((size_t)2 << 30)
#define LARGEST_JSON ((size_t)64 << 20)

Artifact *artifact_read(const char *path, GError **error)
{
    GBytes *bytes = file_read(path, LARGEST_TARBALL, error);
    if (!bytes)
        return NULL;
    Artifact *artifact = g_new(Artifact, 1);
    *artifact = (Artifact){g_strdup(path), bytes, sha256_of_bytes(bytes), NULL, NULL};
    return artifact;
}

/* The folder that describes itself, so that the error names the stranger; or else the first. */
static const char *choose_top(const Tree *whole, GStrv names)
{
    for (char **name = names; *name; name++) {
        g_autofree char *share = g_build_path("/", *name, ARTIFACT_SHARE, NULL);
        if (tree_kind(whole, *name) == TREE_FOLDER && tree_kind(whole, share) == TREE_FOLDER)
            return *name;
    }
    return names[0];
}

gboolean artifact_unpack(Artifact *artifact, GError **error)
{
    g_autoptr(Tree) whole = tree_open_strict(artifact->path, artifact->bytes, error);
    if (!whole)
        return FALSE;
    g_autofree char *path = text_printable(artifact->path);
    g_auto(GStrv) names = tree_list(whole, "/");
    const char *top = choose_top(whole, names);
    for (char **name = names; *name; name++) {
        g_autofree char *shown = text_printable(*name);
        if (*name != top || tree_kind(whole, top) != TREE_FOLDER)
            return FAIL(error, ERROR_INPUT,
                        "%s is refused: its member %s is outside the artifact's one folder", path,
                        shown);
        if (!g_utf8_validate(top, -1, NULL) || g_regex_match_simple("\\p{C}", top, 0, 0))
            return FAIL(error, ERROR_INPUT, "%s is refused: %s is no name for an artifact", path,
                        shown);
    }
    artifact->name = g_strdup(top);
    artifact->tree = tree_enter(whole, top);
    return TRUE;
}

Artifact *artifact_open(const char *path, GError **error)
{
    g_autoptr(Artifact) artifact = artifact_read(path, error);
    return artifact && artifact_unpack(artifact, error) ? g_steal_pointer(&artifact) : NULL;
}

void artifact_free(Artifact *artifact)
{
    g_clear_pointer(&artifact->tree, tree_free);
    g_bytes_unref(artifact->bytes);
    g_free(artifact->name);
    g_free(artifact->sha256);
    g_free(artifact->path);
    g_free(artifact);
}

char *artifact_beside(const Artifact *artifact, const char *ending)
{
    size_t length = strlen(artifact->path);
    if (g_str_has_suffix(artifact->path, ".tar.gz"))
        length -= strlen(".tar.gz");
    return g_strdup_printf("%.*s%s", (int)length, artifact->path, ending);
}

GBytes *artifact_read_companion(const char *path, size_t limit, GError **error)
{
    if (!file_exists(path) || g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return file_read(path, limit, error);
    g_set_error(error, ENVGEN_ERROR, ERROR_INPUT, "%s is not a regular file", path);
    return NULL;
}

char *artifact_digest_companion(const char *path)
{
    g_autoptr(GBytes) content =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_map(path, NULL) : NULL;
    return content ? sha256_of_bytes(content) : NULL;
}

json_t *artifact_read_json(const Artifact *artifact, const char *path, GError **error)
{
    if (tree_size(artifact->tree, path) > LARGEST_JSON) {
        g_set_error(error, ENVGEN_ERROR, ERROR_INPUT,
                    "cannot read %s: it is over the limit of %zu MiB", path, LARGEST_JSON >> 20);
        return NULL;
    }
    g_autoptr(GBytes) bytes = tree_read(artifact->tree, path, error);
    if (!bytes)
        return NULL;
    json_error_t problem;
    json_auto_t *json =
        json_loadb(bytes_text(bytes), g_bytes_get_size(bytes), JSON_REJECT_DUPLICATES, &problem);
    if (json_is_object(json))
        return json_incref(json);
    g_autofree char *reason = text_printable(json ? "it is no JSON object" : problem.text);
    g_set_error(error, ENVGEN_ERROR, ERROR_INPUT, "cannot read %s: %s", path, reason);
    return NULL;
}
