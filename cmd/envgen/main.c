#include "base/process.h"
#include "base/terminal.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/dispatch.h"

#include <errno.h>
#include <signal.h>

static gboolean run_command(const char *const *argv, GError **error)
{
    const Command *command = command_find(argv[1], error);
    g_auto(GStrv) words = g_strdupv((char **)(command_is_implied(argv[1]) ? argv : argv + 1));
    g_auto(Invocation) invocation = {0};
    gboolean parsed = command && flags_parse(command, &words, &invocation, error);
    g_autofree const char **spared =
        words_join(invocation.arguments ? (const char *const *)invocation.arguments : WORDS(NULL),
                   WORDS(invocation.baseline), NULL);
    reports_remove(&invocation.reports, (GStrv)spared);
    return parsed && dispatch(command, &invocation, error);
}

static gboolean run(const char *const *argv, GError **error)
{
    gboolean wants_help = g_strv_contains(WORDS("--help", "-h", "help"), argv[1]);
    if (wants_help && argv[2])
        return run_command(WORDS(argv[0], argv[2], "--help"), error);
    if (wants_help)
        commands_print_help(stdout);
    else if (g_str_equal(argv[1], "--version"))
        puts("envgen " ENVGEN_VERSION);
    else if (!run_command(argv, error))
        return FALSE;
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           FAIL(error, ERROR_FAILED, "cannot write the output: %s", g_strerror(errno));
}

int main(int argc, char **argv)
{
    g_set_prgname("envgen");
    if (argc < 2) {
        commands_print_help(stderr);
        return ERROR_INPUT;
    }

    g_autoptr(GError) error = NULL;
    if (run((const char *const *)argv, &error))
        return EXIT_SUCCESS;

    fflush(stdout);
    /* All is cleaned up; dying of the signal tells a calling shell to stop as well. */
    if (process_caught_signal()) {
        fputs("envgen: interrupted\n", stderr);
        signal(process_caught_signal(), SIG_DFL);
        raise(process_caught_signal());
    }
    error_print(error);
    return error_status(error);
}
