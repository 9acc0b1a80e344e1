#include "planner/toolchain.h"

#include "planner/apt-steps.h"
#include "planner/emulator-steps.h"
#include "planner/filesystem-steps.h"
#include "planner/secret-inputs.h"

static const ToolchainKind *const kinds[] = {&toolchain_distro, &toolchain_llvm, &toolchain_mingw,
                                             &toolchain_ndk,    &toolchain_sdk,  &toolchain_zig};

static const ToolchainKind *find_kind(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i]->name, name))
            return kinds[i];
    }
    g_error("the profile's schema admits the unknown toolchain kind %s", name);
}

/* -mtune and not -mcpu, which GCC holds against the -march that some projects add. */
static char *board_flags(const Board *board)
{
    const Cpu *cpu = board->cpu;
    GString *flags = g_string_new(NULL);
    g_autofree char *march = cpu_march(cpu);
    g_string_printf(flags, "-march=%s -mtune=%s%s%s", march, cpu->tune, *cpu->flags ? " " : "",
                    cpu->flags);
    if (cpu->fpus)
        g_string_append_printf(flags, " -mfpu=%s -mfloat-abi=%s", board->fpu, board->float_abi);
    return g_string_free(flags, FALSE);
}

char *toolchain_triplet(const Board *board, const char *libc)
{
    const char *system = g_str_equal(libc, "musl") ? "musl" : "gnu";
    const char *abi = g_str_equal(board->float_abi, "hard") ? "eabihf" : "eabi";
    return g_strconcat(board->cpu->architecture->name, "-linux-", system,
                       board->cpu->fpus ? abi : "", NULL);
}

char *toolchain_package(const Board *board, const char *program)
{
    g_autofree char *triplet = toolchain_triplet(board, "glibc");
    return g_strdelimit(g_strjoin("-", program, triplet, NULL), "_", '-');
}

static void set_board(Step *env, const Board *board)
{
    g_autofree char *flags = board_flags(board);
    g_auto(GStrv) names = features_names(board->cpu->architecture, board->cpu->features);
    g_autofree char *features = g_strjoinv(" ", names);
    step_export(env, "BOARD_OS", board->os->name);
    step_export(env, "BOARD_SYSTEM_NAME", board->os->title);
    step_export(env, "BOARD_ARCH", board->cpu->arch);
    step_export(env, "BOARD_CPU", board->cpu->name);
    step_export(env, "BOARD_FEATURES", features);
    step_export(env, "BOARD_FPU", board->fpu);
    step_export(env, "BOARD_FLOAT_ABI", board->float_abi);
    step_export(env, "BOARD_PROCESSOR", board->cpu->processor);
    step_export(env, "BOARD_FLAGS", flags);
}

/* What the profile adds to a toolchain of any kind, an item to a line. */
static void set_additions(Plan *plan, Step *env, const Node *toolchain)
{
    secret_give_environment(plan, env, toolchain);
    step_set_list(env, "FLAGS", node_get(toolchain, "flags"), "\n");
    step_set_list(env, "LINK_FLAGS", node_get(toolchain, "link-flags"), "\n");
}

static const Step *add_packages(Plan *plan, const ToolchainKind *kind)
{
    g_autofree char *own = kind->packages(&plan->profile->board);
    g_autofree char *added = node_join(node_get(plan->profile->toolchain, "packages"), " ");
    g_autofree char *all = g_strchomp(g_strjoin(" ", own, added, NULL));
    return plan_add_packages(plan, "toolchain", emulator_system(plan), all, all);
}

Step *toolchain_add_steps(Plan *plan)
{
    const Profile *profile = plan->profile;
    const ToolchainKind *kind =
        profile->over_musl ? &toolchain_distro_musl : find_kind(profile->toolchain_kind);
    const Step *system = add_packages(plan, kind);
    if (kind->provide)
        system = kind->provide(plan, system);
    const Step *sysroot = profile->sysroot ? filesystem_add_sysroot(plan, profile->sysroot) : NULL;

    Step *env = plan_add(plan, "", "env", "steps/toolchain/env.sh", system,
                         "Set up the toolchain for a %s", profile->board.cpu->name);
    if (sysroot)
        step_need(env, sysroot);
    files_add_template(env->files, kind->finder);
    step_set(env, "FINDER", kind->finder);
    if (kind->describe)
        kind->describe(profile, env);
    set_additions(plan, env, profile->toolchain);
    set_board(env, &profile->board);
    if (profile->is_static)
        step_add_feature(env, "features/static/toolchain.sh");
    return env;
}
