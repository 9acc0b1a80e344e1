#include "workflow/shell.h"

#include "cli/verbs.h"
#include "workflow/workbench.h"

gboolean verb_shell(const Invocation *invocation, GError **error)
{
    if (invocation->command && (!*invocation->command || invocation->arguments[1]))
        return FAIL(error, ERROR_INPUT,
                    "shell takes a step or a command: envgen shell PROFILE -- COMMAND ARGUMENT...");
    if (invocation->command)
        return workbench_run(invocation->plan, (const char *const *)invocation->command,
                             output_folder(invocation), provision_settings(invocation),
                             invocation->jobs, error);
    return shell_open(invocation->plan, invocation->arguments[1], output_folder(invocation),
                      provision_settings(invocation), invocation->jobs, error);
}
