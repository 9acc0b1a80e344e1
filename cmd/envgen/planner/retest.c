#include "planner/retest.h"

#include "planner/apt-steps.h"
#include "planner/emulator-steps.h"

static void give_file(Plan *plan, Step *step, const char *name, const char *variable,
                      const char *path)
{
    Input *input = plan_input(plan, name, NULL);
    input->path = g_strdup(path);
    input->unlocked = TRUE;
    g_autofree char *at = g_strconcat("/inputs/", name, NULL);
    step_add_input(step, input, at);
    step_set(step, variable, at);
}

/* Gives STEP the board, and TARBALL as INPUT. */
static void give_board(Plan *plan, Step *step, const Step *emulator, const char *tarball)
{
    emulator_give_board(plan, step, emulator);
    give_file(plan, step, "artifact", "INPUT", tarball);
    step_set(step, "ARTIFACT_AT", RUN_ARTIFACT);
}

void retest_add_steps(Plan *plan, const char *tarball, const char *const *words,
                      const char *occasion)
{
    const Step *emulator = emulator_add(plan);
    Step *step = plan_add(plan, "", "retest", "steps/smoke/retest.sh", emulator_system(plan),
                          "Run the tarball's %s, for a %s", *words, plan->cpu);
    give_board(plan, step, emulator, tarball);
    g_autoptr(GString) command = g_string_new(NULL);
    for (const char *const *word = words; *word; word++) {
        g_autofree char *quoted = text_shell_word(*word);
        g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
    }
    step_set(step, "COMMAND", command->str);
    step_set(step, "OCCASION", occasion);
}

void retest_add_board(Plan *plan, const char *tarball)
{
    const Step *qemu = emulator_add(plan);
    Step *step = plan_add(plan, "", "board", "export/board.sh", NULL,
                          "Put the tarball and QEMU on the root filesystem");
    give_board(plan, step, qemu, tarball);
}

void retest_add_debugger(Plan *plan, const char *tarball, const char *symbols)
{
    const Step *qemu = emulator_add(plan);
    const Step *system =
        plan_add_packages(plan, "host-gdb", plan_find(plan, "", "host"), "gdb-multiarch", "gdb");
    Step *step = plan_add(plan, "", DEBUGGER, "features/workbench/debugger.sh", system,
                          "Put the tarball and its symbols beside gdb");
    give_board(plan, step, qemu, tarball);
    if (symbols)
        give_file(plan, step, "symbols", "SYMBOLS", symbols);
}
