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
    .values = &schema_line,
};

static const Field toolchain_fields[] = {
    {"kind", ONE_OF("distro", "llvm", "sdk"), FALSE},
    {"packages", LIST_OF(&host_package_schema), FALSE},
    {"flags", LIST_OF(&flag_schema), FALSE},
    {"link-flags", LIST_OF(&flag_schema), FALSE},
    {"environment", &environment_schema, FALSE},
    ORIGIN_FIELDS,
    {"setup", &sdk_path_schema, FALSE},
    {"compiler", &sdk_path_schema, FALSE},
    {"sysroot", &sdk_path_schema, FALSE},
    {"library-path", LIST_OF(&sdk_path_schema), FALSE},
    {0},
};

const Schema toolchain_schema = {
    .what = "a mapping, such as {kind: llvm}",
    .fields = toolchain_fields,
};

void toolchain_check_keys(const Node *toolchain, const char *kind, Diagnostics *diagnostics)
{
    if (g_str_equal(kind, "sdk")) {
        origin_check(toolchain, "the toolchain", WORDS("path", "url"), diagnostics);
        if (node_get(toolchain, "setup") && node_get(toolchain, "compiler"))
            diagnose(diagnostics, node_get(toolchain, "compiler")->key_at,
                     "the 'setup' file names the compiler and its flags; remove one of the two");
        return;
    }
    const char *const *sdk_keys = WORDS("path", "url", "sha256", "redistribute", "exclude", "setup",
                                        "compiler", "sysroot", "library-path");
    for (const char *const *key = sdk_keys; *key; key++) {
        if (node_get(toolchain, *key))
            diagnose(diagnostics, node_get(toolchain, *key)->key_at,
                     "a %s toolchain has no '%s'; remove it, or write 'kind: sdk'", kind, *key);
    }
}
