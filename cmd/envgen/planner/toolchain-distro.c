/* The cross compilers that the base image's distribution packages. */
#include "planner/toolchain.h"

static char *packages(const Board *board)
{
    g_autofree char *compiler = toolchain_package(board, "g++");
    /* As the host's own compiler, it calls a plain `as`, but does not depend on one. */
    gboolean may_be_native = board->cpu->architecture == &architecture_x86_64;
    return g_strjoin(" ", compiler, may_be_native ? "binutils" : NULL, NULL);
}

static void describe(const Profile *profile, Step *env)
{
    g_autofree char *triplet = toolchain_triplet(&profile->board, "glibc");
    step_set(env, "TRIPLET", triplet);
}

const ToolchainKind toolchain_distro = {"distro", "toolchains/distro.sh", packages, NULL, describe};

static void describe_musl(const Profile *profile, Step *env)
{
    g_autofree char *triplet = toolchain_triplet(&profile->board, "musl");
    g_autofree char *own = toolchain_triplet(&profile->board, "glibc");
    step_set(env, "TRIPLET", triplet);
    step_set(env, "COMPILER_TRIPLET", own);
}

const ToolchainKind toolchain_distro_musl = {
    .name = "distro",
    .finder = "toolchains/distro-musl.sh",
    .packages = packages,
    .describe = describe_musl,
};
