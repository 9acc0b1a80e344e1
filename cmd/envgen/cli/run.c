#include "workflow/run.h"

#include "cli/verbs.h"

gboolean verb_run(const Invocation *invocation, GError **error)
{
    if (!invocation->arguments || !invocation->arguments[1] || !*invocation->arguments[1])
        return FAIL(
            error, ERROR_INPUT,
            "run takes a tarball and a program: envgen run ARTIFACT -- PROGRAM ARGUMENT...");
    if (invocation->on && invocation->gdb)
        return FAIL(error, ERROR_INPUT, "--gdb works under QEMU; leave out --on");
    for (char **word = invocation->arguments + 1; *word && !invocation->on; word++) {
        if (!g_utf8_validate(*word, -1, NULL))
            return FAIL(error, ERROR_INPUT,
                        "an argument is not UTF-8, and a container engine would change it");
    }

    g_autoptr(Trial) trial = trial_new(*invocation->arguments, invocation->key, invocation->paths,
                                       provision_settings(invocation), error);
    if (!trial)
        return FALSE;
    const char *const *words = (const char *const *)invocation->arguments + 1;
    gboolean passed = invocation->on    ? run_on_device(trial, invocation->on, words, error)
                      : invocation->gdb ? run_in_debugger(trial, words, error)
                                        : run_on_board(trial, words, error);
    if (!verdict_holds(trial->verdict, NULL)) {
        g_autofree char *text = verdict_text(trial->verdict, trial->artifact);
        fputs(text, stderr);
    }
    return passed;
}
