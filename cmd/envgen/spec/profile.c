#include "spec/profile.h"

#include "base/files.h"
#include "spec/check-names.h"
#include "spec/models.h"
#include "spec/origin.h"
#include "spec/package.h"
#include "spec/project.h"
#include "spec/smoke.h"
#include "spec/toolchain-keys.h"
#include "spec/wheels.h"

#define LIBRARY_NAME "lib[A-Za-z0-9_+-]+\\.so(\\.[0-9]+)+"

static const Schema library_schema = {
    .what = "a shared library's name, such as libstdc++.so.6",
    .pattern = LIBRARY_NAME,
};

static const Schema bundle_schema = {
    .what = "auto, all, or a list of libraries such as [libstdc++.so.6]",
    .pattern = "auto|all|" LIBRARY_NAME,
    .items = &library_schema,
};

static const Field waiver_fields[] = {
    {"check", &(const Schema){.what = "a check's name", .choices = check_names}, TRUE},
    {"file", &schema_line, FALSE},
    {"reason", &schema_line, TRUE},
    {0},
};

static const Schema board_reference_schema = {
    .what = "a board's name, a path or a mapping",
    .anything = TRUE,
};

static const Schema stack_schema = {
    .what = "a mapping of recipes to their options, such as {NAME: {}}",
    .keys = &schema_name,
    .values = &schema_anything,
};

static const Field profile_fields[] = {
    {"format", &schema_format, FALSE},
    {"extends", &schema_line, FALSE},
    {"name", &schema_artifact_name, TRUE},
    {"board", &board_reference_schema, TRUE},
    {"base", &schema_image, FALSE},
    {"toolchain", &toolchain_schema, FALSE},
    {"link", ONE_OF("dynamic", "static"), FALSE},
    {"stack", &stack_schema, TRUE},
    {"projects", &projects_schema, FALSE},
    {"wheels", &wheels_schema, FALSE},
    {"smoke", &smoke_schema, FALSE},
    {"models", &models_schema, FALSE},
    {"bundle", &bundle_schema, FALSE},
    {"outputs", &outputs_schema, FALSE},
    {"package", &package_schema, FALSE},
    {"target-packages", LIST_OF(&schema_package), FALSE},
    {"audit",
     MAPPING_OF({"waive", LIST_OF_MAPPINGS("{check: NAME, reason: TEXT}", waiver_fields), FALSE},
                {"library-path", LIST_OF(&schema_line), FALSE}),
     FALSE},
    {"recipes", LIST_OF(&schema_line), FALSE},
    {"build", MAPPING_OF({"tuned", &schema_boolean, FALSE}, {"verify", &schema_boolean, FALSE}),
     FALSE},
    {"matrix", &matrix_schema, FALSE},
    {0},
};

const Schema profile_schema = {.fields = profile_fields};

/* A named board replaces the one before it, and is expanded so that later layers can change it. */
static void merge_profile(Node *base, Node *layer, Diagnostics *diagnostics)
{
    if (node_text(layer, "board", NULL)) {
        Node *board = layers_read(&board_files, node_get(layer, "board"), diagnostics);
        node_remove(base, "board");
        if (board)
            node_set(layer, "board", board);
    }
    board_make_way(node_get(base, "board"), node_get(layer, "board"));
    projects_make_way(base, layer);
    matrix_make_way(node_get(base, "matrix"), node_get(layer, "matrix"));
    origin_make_way(node_get(base, "toolchain"), node_get(layer, "toolchain"));
    node_merge(base, layer);
}

const FileKind profile_files = {"profile", SHIPPED "/profiles", merge_profile};

/* Applies either the settings that change the matrix, or the others. */
static void apply_settings(Node *root, const char *const *settings, gboolean to_matrix,
                           Diagnostics *diagnostics)
{
    for (unsigned i = 0; settings && settings[i]; i++) {
        if (to_matrix !=
            (g_str_has_prefix(settings[i], "matrix.") || g_str_has_prefix(settings[i], "matrix=")))
            continue;
        g_autoptr(Node) layer = layers_from_setting(settings[i], i + 1, diagnostics);
        if (node_get(layer, "extends"))
            diagnose(diagnostics, layer->at, "--set cannot change 'extends'; edit the profile");
        else if (layer)
            merge_profile(root, layer, diagnostics);
    }
}

/* The board's `sysroot`, which defaults to its `rootfs` where the toolchain's own cannot serve. */
static const Node *choose_sysroot(const Profile *profile, gboolean needs_one)
{
    const Node *chosen = profile->board.sysroot;
    if (chosen ? g_strcmp0(chosen->text, "rootfs") == 0 : needs_one)
        chosen = profile->board.rootfs;
    return chosen && !chosen->text ? chosen : NULL;
}

/* Checks that the toolchain, the board and what is asked of them go together. */
static void settle_toolchain(Profile *profile, Diagnostics *diagnostics)
{
    const Node *board = node_get(profile->root, "board");
    const Node *packages = node_get(profile->root, "target-packages");
    gboolean is_llvm = g_str_equal(profile->toolchain_kind, "llvm");
    gboolean is_sdk = g_str_equal(profile->toolchain_kind, "sdk");
    gboolean wants_musl = g_str_equal(profile->toolchain_kind, "distro") &&
                          g_str_equal(profile->board.libc, "musl") && !profile->private_loader &&
                          !profile->is_static;
    /* Firmware has no headers, but an archive does. */
    gboolean has_musl = wants_musl && node_get(profile->board.rootfs, "debian");
    profile->sysroot = choose_sysroot(profile, is_llvm || has_musl || (packages && !is_sdk));
    profile->over_musl = wants_musl && profile->sysroot;

    if (node_get(profile->root, "bundle") && !profile->board.os->has_rootfs)
        diagnose(diagnostics, node_get(profile->root, "bundle")->key_at,
                 "whatever %s lacks is always bundled; remove 'bundle'", profile->board.os->title);
    if (is_llvm && !profile->sysroot)
        diagnose(diagnostics, node_get(profile->toolchain, "kind")->at,
                 "llvm brings no libraries of its own; give the board a 'sysroot', or a 'rootfs' "
                 "other than toolchain");
    if (packages && !node_get(profile->sysroot, "debian"))
        diagnose(diagnostics, packages->key_at,
                 "'target-packages' need an archive to come from; give the board a 'sysroot' "
                 "of the form {debian: ...}");
    if (profile->sysroot && node_get(profile->toolchain, "sysroot"))
        diagnose(diagnostics, node_get(profile->toolchain, "sysroot")->key_at,
                 "the board has a 'sysroot' too; remove one of them");
    if (node_children(profile->root, "stack")->len && wants_musl && !profile->sysroot)
        diagnose(diagnostics, node_get(board, "libc")->at,
                 "the distro toolchain brings no musl; give the board a 'sysroot' that has it, "
                 "write 'toolchain: {kind: zig}', use the board's SDK, or write 'bundle: all'");
}

static void check_static(const Profile *profile, Diagnostics *diagnostics)
{
    const Node *bundle = node_get(profile->root, "bundle");
    if (!profile->board.os->has_rootfs)
        diagnose(diagnostics, node_get(profile->root, "link")->at,
                 "envgen links statically only for Linux; remove 'link'");
    else if (bundle && g_strcmp0(bundle->text, "auto") != 0)
        diagnose(diagnostics, bundle->key_at, "static programs load no library; remove 'bundle'");
}

/* Zig's C library is only something to link against, unless it is linked in. */
static void check_zig(const Profile *profile, Diagnostics *diagnostics)
{
    const Node *glibc = node_get(profile->toolchain, "glibc");
    const Node *board = node_get(profile->root, "board");
    if (glibc && (profile->is_static || g_str_equal(profile->board.libc, "musl")))
        diagnose(diagnostics, glibc->key_at, "zig uses musl for %s; remove 'glibc'",
                 profile->is_static ? "static programs" : "this board");
    if (profile->private_loader)
        diagnose(diagnostics, node_get(profile->root, "bundle")->at,
                 "zig has no C library to ship; remove 'bundle', or write 'link: static'");
    if (profile->sysroot)
        diagnose(diagnostics, profile->sysroot->key_at,
                 "zig links only against its own libraries; remove 'sysroot' and "
                 "'target-packages', or write 'toolchain: {kind: llvm}'");
    if (board_runs_on_toolchain(&profile->board))
        diagnose(diagnostics, node_get(board, "rootfs")->at,
                 "zig has no C library to run on; name the board's firmware as its 'rootfs', or "
                 "write 'link: static'");
}

/* Debian's libraries for hard float need Armv7, whatever the flags. */
static gboolean outruns_board(const Board *board)
{
    return board->cpu && g_str_equal(board->float_abi, "hard") && cpu_arm_version(board->cpu) < 70;
}

static void check_linking(const Profile *profile, Diagnostics *diagnostics)
{
    if (profile->is_static)
        check_static(profile, diagnostics);
    if (!node_children(profile->root, "stack")->len)
        return; /* Only the board's files are wanted. */
    if (g_str_equal(profile->toolchain_kind, "zig"))
        check_zig(profile, diagnostics);
    else if (g_str_equal(profile->toolchain_kind, "distro") && outruns_board(&profile->board))
        diagnose(
            diagnostics, node_get(profile->toolchain, "kind")->at,
            "Debian's libraries for hard float need Armv7, which a %s lacks; write 'kind: zig'",
            profile->board.cpu->name);
}

/* Takes ROOT. */
static Profile *profile_new(Node *root, Diagnostics *diagnostics)
{
    const Node *own = node_get(root, node_get(root, "projects") ? "projects" : "wheels");
    if (own && !node_get(root, "stack"))
        node_set(root, "stack", node_new(NODE_MAPPING, own->at));
    gboolean sound = schema_check(&profile_schema, root, "the profile", diagnostics);
    if (sound)
        projects_join_stack(root, node_get(root, "projects"));
    else if (own)
        node_remove(root, "stack"); /* It may name them, and they cannot be read. */

    Profile *profile = g_new0(Profile, 1);
    profile->wheels = sound ? wheels_settle(root, diagnostics) : node_new(NODE_MAPPING, root->at);
    profile->scripts = node_new(NODE_LIST, root->at);
    profile->root = root;
    profile->name = node_text(root, "name", "");
    profile->base = node_text(root, "base", DEFAULT_BASE);
    profile->toolchain = node_get(root, "toolchain");
    profile->private_loader = g_str_equal(node_text(root, "bundle", ""), "all");
    profile->is_static = g_str_equal(node_text(root, "link", ""), "static");
    profile->tuned = g_str_equal(node_text(node_get(root, "build"), "tuned", "true"), "true");
    if (sound) {
        smoke_settle(root, profile->scripts, diagnostics);
        models_settle(root, diagnostics);
    }

    /* A board that is still a name could not be read, which has been reported. */
    Node *board = node_get(root, "board");
    if (board && !board->text &&
        !board_read(&profile->board, board, profile->is_static, diagnostics))
        profile->board = (Board){0};
    const Os *os = profile->board.os ? profile->board.os : operating_systems;
    profile->toolchain_kind =
        node_text(profile->toolchain, "kind",
                  outruns_board(&profile->board) && os->has_rootfs ? "zig" : os->toolchains[0]);
    if (sound && profile->board.os &&
        toolchain_check(root, profile->toolchain_kind, &profile->board, diagnostics)) {
        settle_toolchain(profile, diagnostics);
        check_linking(profile, diagnostics);
        package_check(root, &profile->board, diagnostics);
    }
    return profile;
}

static Node *new_argument(const char *text)
{
    return node_new_text(text, (Location){g_intern_static_string("<arguments>"), 1, 1});
}

Node *profile_read(const char *reference, const char *const *settings, Diagnostics *diagnostics)
{
    g_autoptr(Node) argument = new_argument(reference);
    Node *root = layers_read(&profile_files, argument, diagnostics);
    if (root)
        apply_settings(root, settings, TRUE, diagnostics);
    return root;
}

Profile *profile_of_variant(const Node *written, const Variant *variant,
                            const char *const *settings, Diagnostics *diagnostics)
{
    Node *root = node_new(NODE_MAPPING, written->at);
    EACH (const Node, value, written->children) {
        if (!g_str_equal(value->key, "matrix"))
            node_set(root, value->key, node_copy(value));
    }
    EACH (Node, layer, variant->layers)
        merge_profile(root, layer, diagnostics);
    apply_settings(root, settings, FALSE, diagnostics);

    Node *name = node_get(root, "name");
    if (variant->label && name && name->text) {
        g_autofree char *stem = name->text;
        name->text = g_strjoin("-", stem, variant->label, NULL);
    }
    Profile *profile = profile_new(root, diagnostics);
    profile->variant = g_strdup(variant->label);
    return profile;
}

Profile *profile_for_board(const char *board, const char *const *settings, Diagnostics *diagnostics)
{
    Node *name = new_argument("board");
    Node *root = node_new(NODE_MAPPING, name->at);
    g_autoptr(Node) layer = node_new(NODE_MAPPING, name->at);
    node_set(layer, "name", name);
    node_set(layer, "board", new_argument(board));
    node_set(layer, "stack", node_new(NODE_MAPPING, name->at));
    merge_profile(root, layer, diagnostics);
    apply_settings(root, settings, FALSE, diagnostics);
    return profile_new(root, diagnostics);
}

Profile *profile_from_node(Node *root, Diagnostics *diagnostics)
{
    if (node_text(root, "board", NULL))
        diagnose(diagnostics, node_get(root, "board")->at, "the board is not spelt out");
    return profile_new(root, diagnostics);
}

void profile_free(Profile *profile)
{
    node_free(profile->root);
    node_free(profile->wheels);
    node_free(profile->scripts);
    g_free(profile->variant);
    g_free(profile);
}
