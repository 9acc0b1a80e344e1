#include "spec/toolchain-keys.h"

#include "spec/origin.h"

static const Schema host_package_schema = {
    .what = "a Debian package's name, such as libc6-i386 or zlib1g:i386",
    .pattern = "[a-z0-9][a-z0-9+.-]*[a-z0-9+](:[a-z][a-z0-9]+)?",
};

static const Schema flag_schema = {
    .what = "a list with an item for each word, such as [-pthread, -latomic]",
    .pattern = "(?!.* -)[^\\p{Cc}]{1,1000}",
};

static const Schema sdk_path_schema = {
    .what = "a path from the top of the SDK, with no .. in it",
    .pattern = "(?!/|(.*/)?\\.\\.(/|$))[^\\p{Cc}]{1,1000}",
};

static const Schema environment_schema = {
    .what = "a mapping of variables to their values",
    .keys = &(const Schema){.what = "a variable's name", .pattern = "[A-Za-z_][A-Za-z0-9_]*"},
    .values = &(
        const Schema){.what = "one line of text", .pattern = "[^\\p{Cc}]{1,1000}", .secret = TRUE},
};

static const Schema glibc_schema = {
    .what = "a version of glibc from 2.17 on, such as 2.31",
    .pattern = "2\\.(1[7-9]|[2-9][0-9])",
};

static const Field toolchain_fields[] = {
    {"kind", &(const Schema){.what = "a kind of toolchain", .pattern = "[a-z-]+"}, FALSE},
    {"packages", LIST_OF(&host_package_schema), FALSE},
    {"flags", LIST_OF(&flag_schema), FALSE},
    {"link-flags", LIST_OF(&flag_schema), FALSE},
    {"environment", &environment_schema, FALSE},
    ORIGIN_FIELDS,
    {"setup", &sdk_path_schema, FALSE},
    {"compiler", &sdk_path_schema, FALSE},
    {"sysroot", &sdk_path_schema, FALSE},
    {"library-path", LIST_OF(&sdk_path_schema), FALSE},
    {"abi", ONE_OF("arm64-v8a", "armeabi-v7a"), FALSE},
    {"api", &(const Schema){.what = "an API level, such as 24", .pattern = "[2-9][0-9]"}, FALSE},
    {"glibc", &glibc_schema, FALSE},
    {0},
};

const Schema toolchain_schema = {
    .what = "a mapping, such as {kind: llvm}",
    .fields = toolchain_fields,
};

#define ORIGIN_KEYS "path", "url", "sha256", "redistribute", "exclude", "include"

/* Each kind, and the keys that it has beyond those of all. */
static const struct {
    const char *name;
    const char *const *keys;
} kinds[] = {
    {"distro", WORDS(NULL)},
    {"llvm", WORDS(NULL)},
    {"mingw", WORDS(NULL)},
    {"sdk", WORDS(ORIGIN_KEYS, "setup", "compiler", "sysroot", "library-path")},
    {"ndk", WORDS(ORIGIN_KEYS, "abi", "api")},
    {"zig", WORDS("glibc")},
};

GStrv toolchain_kinds(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        g_strv_builder_add(names, kinds[i].name);
    return g_strv_builder_end(names);
}

static const char *const *keys_of(const char *kind)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i].name, kind))
            return kinds[i].keys;
    }
    return NULL;
}

static void check_keys(const Node *toolchain, const char *kind, Diagnostics *diagnostics)
{
    for (unsigned i = 0; toolchain && i < toolchain->children->len; i++) {
        const Node *value = toolchain->children->pdata[i];
        size_t owner = 0;
        while (owner < G_N_ELEMENTS(kinds) && !g_strv_contains(kinds[owner].keys, value->key))
            owner++;
        if (owner < G_N_ELEMENTS(kinds) && !g_strv_contains(keys_of(kind), value->key))
            diagnose(diagnostics, value->key_at,
                     "a %s toolchain has no '%s'; remove it, or write 'kind: %s'", kind, value->key,
                     kinds[owner].name);
    }
    if (node_get(toolchain, "setup") && node_get(toolchain, "compiler"))
        diagnose(diagnostics, node_get(toolchain, "compiler")->key_at,
                 "the 'setup' file names the compiler and its flags; remove one of the two");
}

const char *toolchain_android_abi(const Board *board)
{
    return board->cpu->fpus ? "armeabi-v7a" : "arm64-v8a";
}

static void check_ndk(const Node *toolchain, const Board *board, Diagnostics *diagnostics)
{
    const Node *abi = node_get(toolchain, "abi");
    if (!node_get(toolchain, "api"))
        diagnose(diagnostics, toolchain->at,
                 "the toolchain has no 'api'; add it, as the oldest API level to run on");
    if (abi && !g_str_equal(abi->text, toolchain_android_abi(board)))
        diagnose(diagnostics, abi->at, "%s does not go with the board's CPU; write %s", abi->text,
                 toolchain_android_abi(board));
    if (g_str_equal(board->float_abi, "hard"))
        diagnose(diagnostics, toolchain->at,
                 "Android has no hard-float ABI; give the board 'float-abi: softfp'");
}

static gboolean check_kind(const Node *kind, const Board *board, Diagnostics *diagnostics)
{
    const char *const *suitable = board->os->toolchains;
    if (!kind || g_strv_contains(suitable, kind->text))
        return TRUE;
    g_autofree char *choices = g_strjoinv(", ", (char **)suitable);
    if (g_str_equal(kind->text, "msvc"))
        diagnose(diagnostics, kind->at,
                 "MSVC runs only on Windows, and its licence keeps it out of images and locks; "
                 "use 'kind: mingw', whose DLLs MSVC can call through C but not C++");
    else if (keys_of(kind->text))
        diagnose(diagnostics, kind->at, "%s does not build for the board's %s; use one of: %s",
                 kind->text, board->os->title, choices);
    else
        diagnose_unknown(diagnostics, kind->at, "kind", kind->text, suitable);
    return FALSE;
}

gboolean toolchain_check(const Node *profile, const char *kind, const Board *board,
                         Diagnostics *diagnostics)
{
    const Node *toolchain = node_get(profile, "toolchain");
    if (!check_kind(node_get(toolchain, "kind"), board, diagnostics))
        return FALSE;
    check_keys(toolchain, kind, diagnostics);
    gboolean has_origin = g_strv_contains(keys_of(kind), "path");
    if (has_origin && toolchain)
        origin_check(toolchain, "the toolchain", WORDS("path", "url"), diagnostics);
    else if (has_origin && node_children(profile, "stack")->len)
        diagnose(diagnostics, node_get(profile, "board")->at,
                 "%s takes a toolchain of yours; add 'toolchain: {kind: %s, path: PATH}'",
                 board->os->title, kind);
    if (toolchain && g_str_equal(kind, "ndk"))
        check_ndk(toolchain, board, diagnostics);
    return TRUE;
}
