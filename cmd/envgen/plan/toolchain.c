#include "plan/toolchain.h"

static const ToolchainKind *const kinds[] = {&toolchain_distro};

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
    GString *flags = g_string_new(NULL);
    g_string_printf(flags, "-march=%s -mtune=%s", board->cpu->march, board->cpu->name);
    if (board->cpu->bits == 32)
        g_string_append_printf(flags, " -mthumb -mfpu=%s -mfloat-abi=%s", board->fpu,
                               board->float_abi);
    return g_string_free(flags, FALSE);
}

Step *toolchain_add_steps(Plan *plan, const Step *host)
{
    const ToolchainKind *kind = find_kind(plan->profile->toolchain_kind);
    const Board *board = &plan->profile->board;
    const Step *provided = kind->provide(plan, host);

    Step *env = plan_add(plan, "", "env", "stages/env.sh", provided,
                         "Set up the toolchain for a %s", board->cpu->name);
    files_add_template(env->files, kind->description);
    files_add_template(env->files, "toolchains/toolchain.cmake");
    step_set(env, "TOOLCHAIN", kind->description);
    kind->describe(board, env);

    g_autofree char *flags = board_flags(board);
    step_export(env, "BOARD_ARCH", board->cpu->arch);
    step_export(env, "BOARD_CPU", board->cpu->name);
    step_export(env, "BOARD_FPU", board->fpu);
    step_export(env, "BOARD_FLOAT_ABI", board->float_abi);
    step_export(env, "BOARD_PROCESSOR", board->cpu->bits == 64 ? "aarch64" : "armv7l");
    step_export(env, "BOARD_FLAGS", flags);
    return env;
}
