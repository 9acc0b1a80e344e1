#include "verdict/packed-board.h"

#include "artifact/records.h"
#include "base/error.h"
#include "base/text.h"
#include "spec/secrets.h"

/* What takes the place of the paths in a profile that nobody vouches for. */
typedef struct {
    const Artifact *artifact;
    const Node *inputs;
    const char *scratch;
    GString *missing; /* the flags that are still needed */
} Supplies;

static const char *const input_names[] = {"toolchain", "rootfs", "sysroot", "emulator", NULL};

static void replace_path(Node *holder, const char *key, const char *path)
{
    node_set(holder, key, node_new_text(path, (Location){g_intern_static_string("--input"), 1, 1}));
}

static gboolean supply_input(Supplies *supplies, Node *origin, GError **error)
{
    if (!origin->key || !g_strv_contains(input_names, origin->key))
        return FAIL(error, ERROR_FAILED, RECORDED_PROFILE " has a path where none belongs");
    const char *path = node_text(supplies->inputs, origin->key, NULL);
    if (path)
        replace_path(origin, "path", path);
    else
        g_string_append_printf(supplies->missing, " --input %s=PATH", origin->key);
    return TRUE;
}

static gboolean supply_key(const Supplies *supplies, Node *repository, GError **error)
{
    const char *path = node_text(repository, "key", "");
    g_autofree char *inside = g_strconcat(ARTIFACT_SHARE, path, NULL);
    if (!g_regex_match_simple("^steps/keys/[\\w.-]+$", path, G_REGEX_RAW, 0) ||
        tree_kind(supplies->artifact->tree, inside) != TREE_FILE) {
        g_autofree char *shown = text_printable(path);
        return FAIL(error, ERROR_FAILED,
                    RECORDED_PROFILE " names the key '%s', which is not in the artifact", shown);
    }
    g_autofree char *copy = records_copy_out(supplies->artifact, path, supplies->scratch, error);
    if (copy)
        replace_path(repository, "key", copy);
    return copy != NULL;
}

/* The board's libraries seldom depend on these variables, so those that are not given stay unset.
 */
static gboolean supply_environment(const Supplies *supplies, Node *environment, GError **error)
{
    const char *path = node_text(supplies->inputs, SECRET_ENVIRONMENT, NULL);
    g_auto(GStrv) lines = path ? secrets_read_lines(path, error) : g_new0(char *, 1);
    for (unsigned i = environment->children->len; lines && i-- > 0;) {
        if (g_strcmp0(((const Node *)environment->children->pdata[i])->text, SECRET_MARK) == 0)
            g_ptr_array_remove_index(environment->children, i);
    }
    for (char **line = lines; line && *line && environment->kind == NODE_MAPPING; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, "=", 2);
        if (!parts[1])
            return FAIL(error, ERROR_INPUT, "%s has a line that is not NAME=VALUE", path);
        replace_path(environment, parts[0], parts[1]);
    }
    return lines != NULL;
}

/* Looks at every depth, since no schema has yet said what shape NODE has. */
static gboolean supply_files(Supplies *supplies, Node *node, GError **error)
{
    if (g_strcmp0(node->key, "environment") == 0)
        return supply_environment(supplies, node, error);
    if (node_get(node, "path") && !supply_input(supplies, node, error))
        return FALSE;
    if (node_get(node, "key") && !supply_key(supplies, node, error))
        return FALSE;
    EACH (Node, child, node->children) {
        if (!supply_files(supplies, child, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_inputs(const Node *root, const Node *inputs, GError **error)
{
    EACH (const Node, input, inputs->children) {
        const char *name = input->key;
        const Node *holder = g_str_equal(name, "toolchain") ? root : node_get(root, "board");
        gboolean is_environment =
            g_str_equal(name, SECRET_ENVIRONMENT) && node_get(node_get(root, "toolchain"), name);
        if (!is_environment && !node_get(node_get(holder, name), "path"))
            return FAIL(error, ERROR_INPUT,
                        "the artifact was built from no local input '%s'; remove that --input",
                        name);
    }
    return TRUE;
}

/* To buildah and podman, an image's name that starts so is a path. */
static gboolean check_base(const Node *root, GError **error)
{
    return !g_regex_match_simple("^(dir|docker-archive|oci|oci-archive|ostree|sif|tarball):",
                                 node_text(root, "base", ""), G_REGEX_RAW, 0) ||
           FAIL(error, ERROR_FAILED, RECORDED_PROFILE " has a path for its base image");
}

/* Only what decides the root filesystem, the audit and, if it RUNS, the emulator; so that nothing
 * else has to be supplied. */
static Node *board_part(const Node *root, gboolean runs)
{
    gboolean needs_toolchain = node_text(node_get(root, "board"), "rootfs", NULL) &&
                               !g_str_equal(node_text(root, "link", ""), "static");
    const char *const *keys =
        needs_toolchain ? WORDS("format", "name", "base", "board", "audit", "bundle", "link",
                                "toolchain", "target-packages")
                        : WORDS("format", "name", "base", "board", "audit", "bundle", "link");
    Node *part = node_new(NODE_MAPPING, root->at);
    for (const char *const *key = keys; *key; key++) {
        if (node_get(root, *key))
            node_set(part, *key, node_copy(node_get(root, *key)));
    }
    if (!needs_toolchain && node_get(node_get(part, "board"), "sysroot"))
        node_remove(node_get(part, "board"), "sysroot");
    if (!runs && node_get(node_get(part, "board"), "emulator"))
        node_remove(node_get(part, "board"), "emulator");
    node_set(part, "stack", node_new(NODE_MAPPING, root->at));
    return part;
}

Profile *packed_board_read(const Artifact *artifact, gboolean runs, const Node *inputs,
                           const char *scratch, GError **error)
{
    g_autoptr(Node) root = records_read_profile(artifact, error);
    if (!root || !check_base(root, error) || !check_inputs(root, inputs, error))
        return NULL;
    g_autoptr(Node) part = board_part(root, runs);
    g_autoptr(GString) missing = g_string_new(NULL);
    if (!supply_files(&(Supplies){artifact, inputs, scratch, missing}, part, error))
        return NULL;
    if (missing->len) {
        g_set_error(
            error, ENVGEN_ERROR, ERROR_INPUT,
            "the board's root filesystem comes from files that the artifact does not hold; add%s",
            missing->str);
        return NULL;
    }

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Profile) profile = profile_from_node(g_steal_pointer(&part), diagnostics);
    return records_pass(diagnostics, error) ? g_steal_pointer(&profile) : NULL;
}

Profile *packed_board_read_for_device(const Artifact *artifact, const char *folder, GError **error)
{
    g_autoptr(Node) root = records_read_profile(artifact, error);
    if (!root)
        return NULL;
    Node *board = node_get(root, "board");
    if (node_get(board, "rootfs")) {
        Node *rootfs = node_new(NODE_MAPPING, root->at);
        replace_path(rootfs, "path", folder);
        node_set(board, "rootfs", rootfs);
    }
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Profile) profile = profile_from_node(board_part(root, FALSE), diagnostics);
    return records_pass(diagnostics, error) ? g_steal_pointer(&profile) : NULL;
}
