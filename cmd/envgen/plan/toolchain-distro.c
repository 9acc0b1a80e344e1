/* The cross compilers that the base image's distribution packages. */
#include "plan/toolchain.h"

static const char *triplet(const Board *board)
{
    if (board->cpu->bits == 64)
        return "aarch64-linux-gnu";
    return g_str_equal(board->float_abi, "hard") ? "arm-linux-gnueabihf" : "arm-linux-gnueabi";
}

static const Step *provide(Plan *plan, const Step *host)
{
    g_autofree char *package = g_strconcat("g++-", triplet(&plan->profile->board), NULL);
    return plan_add_packages(plan, "toolchain", host, package, package);
}

static void describe(const Board *board, Step *env)
{
    step_export(env, "TRIPLET", triplet(board));
}

const ToolchainKind toolchain_distro = {"distro", "toolchains/distro.sh", provide, describe};
