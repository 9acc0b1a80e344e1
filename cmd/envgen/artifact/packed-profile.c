#include "artifact/packed-profile.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "spec/yaml.h"

#define PROFILE ARTIFACT_SHARE "profile.yaml"

static void fail_with(Diagnostics *diagnostics, GError **error)
{
    g_autofree char *mistakes = diagnostics_format(diagnostics);
    g_autofree char *first = g_strndup(mistakes, strcspn(mistakes, "\n"));
    g_autofree char *shown = text_printable(first);
    g_set_error(error, ENVGEN_ERROR, ERROR_INPUT, "%s", shown);
}

Node *packed_profile_read(const Artifact *artifact, GError **error)
{
    g_autoptr(GBytes) text = tree_read(artifact->tree, PROFILE, error);
    if (!text)
        return NULL;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Location start = {g_intern_static_string(PROFILE), 1, 1};
    size_t size = g_bytes_get_size(text);
    g_autoptr(Node) root =
        size > YAML_LARGEST_FILE ? NULL : yaml_parse(bytes_text(text), size, start, diagnostics);
    if (!diagnostics_count(diagnostics) && (!root || root->kind != NODE_MAPPING))
        diagnose(diagnostics, start, "this is no mapping of at most 1 MiB");
    if (!diagnostics_count(diagnostics))
        return g_steal_pointer(&root);
    fail_with(diagnostics, error);
    return NULL;
}
