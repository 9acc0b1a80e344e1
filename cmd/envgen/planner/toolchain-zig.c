/* Zig's clang, with start-up files and libraries that Zig makes for any glibc, or for musl. */
#include "planner/toolchain.h"
#include "planner/wheel-steps.h"

static char *packages(const Board *board)
{
    return toolchain_package(board, "binutils");
}

static char *triplet_of(const Profile *profile)
{
    return toolchain_triplet(&profile->board, profile->is_static ? "musl" : profile->board.libc);
}

/* The libraries are for the oldest CPU of the board's kind, so that many boards share them. */
static const Step *provide(Plan *plan, const Step *from)
{
    const Profile *profile = plan->profile;
    const Step *wheel = wheels_add(plan, "wheels-zig", "toolchains/zig_wheels.txt", "Zig", "Zig's");
    g_autofree char *triplet = triplet_of(profile);
    Step *step = plan_add(plan, "", "zig", "steps/toolchain/zig.sh", from,
                          "Make Zig's libraries for %s", triplet);
    step_need(step, wheel);
    step_set(step, "TRIPLET", triplet);
    g_autofree char *binutils = toolchain_triplet(&profile->board, "glibc");
    step_set(step, "BINUTILS", binutils);
    step_set(step, "PROCESSOR", profile->board.cpu->processor);
    step_set(step, "GLIBC", node_text(profile->toolchain, "glibc", ""));
    step_set(step, "STATIC", profile->is_static ? "true" : "false");
    return step;
}

static void describe(const Profile *profile, Step *env)
{
    g_autofree char *triplet = triplet_of(profile);
    g_autofree char *binutils = toolchain_triplet(&profile->board, "glibc");
    step_set(env, "TRIPLET", triplet);
    step_set(env, "BINUTILS", binutils);
}

const ToolchainKind toolchain_zig = {"zig", "toolchains/zig.sh", packages, provide, describe};
