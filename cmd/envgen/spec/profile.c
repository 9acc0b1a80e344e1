#include "spec/profile.h"

#include "base/files.h"
#include "spec/schema.h"

static const Schema name_schema = {
    .what = "a 'name:' that suits a file: at most 60 characters, no slash, and no . or - first",
    .pattern = "[^-./\\\\\\p{C}][^/\\\\\\p{C}]{0,59}",
};

static const Schema image_schema = {
    .what = "an image's name, such as debian:trixie-slim",
    .pattern = "[a-z0-9][A-Za-z0-9._/:@-]{0,254}",
};

static const Schema library_schema = {
    .what = "a shared library's name, such as libstdc++.so.6",
    .pattern = "lib[A-Za-z0-9_+-]+\\.so(\\.[0-9]+)+",
};

static const Schema board_reference_schema = {
    .what = "a board's name, a path or a mapping",
    .anything = TRUE,
};

static const Schema stack_schema = {
    .what = "a mapping of recipes to their options, such as {armnn: {}}",
    .keys = &schema_name,
    .values = &schema_anything,
};

static const Field profile_fields[] = {
    {"format", &schema_format, FALSE},
    {"extends", &schema_line, FALSE},
    {"name", &name_schema, TRUE},
    {"board", &board_reference_schema, TRUE},
    {"base", &image_schema, FALSE},
    {"toolchain", MAPPING_OF({"kind", ONE_OF("distro"), FALSE}), FALSE},
    {"stack", &stack_schema, TRUE},
    {"bundle", LIST_OF(&library_schema), FALSE},
    {"recipes", LIST_OF(&schema_line), FALSE},
    {"build", MAPPING_OF({"tuned", &schema_boolean, FALSE}, {"verify", &schema_boolean, FALSE}),
     FALSE},
    {0},
};

static const Schema profile_schema = {.fields = profile_fields};

/* A named board replaces the one before it, and is expanded so that later layers can change it. */
static void merge_profile(Node *base, Node *layer, Diagnostics *diagnostics)
{
    if (node_text(layer, "board", NULL)) {
        Node *board = layers_read(&board_files, node_get(layer, "board"), diagnostics);
        node_remove(base, "board");
        if (board)
            node_set(layer, "board", board);
    }
    node_merge(base, layer);
}

const FileKind profile_files = {"profile", SHIPPED "/profiles", merge_profile};

static void apply_settings(Node *root, const char *const *settings, Diagnostics *diagnostics)
{
    for (unsigned i = 0; settings && settings[i]; i++) {
        g_autoptr(Node) layer = layers_from_setting(settings[i], i + 1, diagnostics);
        if (node_get(layer, "extends"))
            diagnose(diagnostics, layer->at, "--set cannot change 'extends'; edit the profile");
        else if (layer)
            merge_profile(root, layer, diagnostics);
    }
}

Profile *profile_load(const char *reference, const char *const *settings, Diagnostics *diagnostics)
{
    g_autoptr(Node) argument =
        node_new_text(reference, (Location){g_intern_static_string("<arguments>"), 1, 1});
    Node *root = layers_read(&profile_files, argument, diagnostics);
    if (!root)
        return NULL;
    apply_settings(root, settings, diagnostics);
    schema_check(&profile_schema, root, "the profile", diagnostics);

    Profile *profile = g_new0(Profile, 1);
    profile->root = root;
    profile->name = node_text(root, "name", "");
    profile->base = node_text(root, "base", "debian:trixie-slim");
    profile->toolchain_kind = node_text(node_get(root, "toolchain"), "kind", "distro");
    profile->tuned = g_str_equal(node_text(node_get(root, "build"), "tuned", "true"), "true");

    /* A board that is still a name could not be read, which has been reported. */
    Node *board = node_get(root, "board");
    if (board && !board->text && !board_read(&profile->board, board, diagnostics))
        profile->board = (Board){0};
    return profile;
}

void profile_free(Profile *profile)
{
    node_free(profile->root);
    g_free(profile);
}
