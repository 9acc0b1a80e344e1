#include "workflow/run.h"

#include "target/debugger.h"
#include "target/device.h"
#include "target/qemu.h"

static gboolean is_intact(Trial *trial, GError **error)
{
    if (!trial_check_intact(trial, error) || !verdict_holds(trial->verdict, error))
        return FALSE;
    process_catch_signals();
    return TRUE;
}

static gboolean run_on(Target *target, const Trial *trial, const char *const *words, GError **error)
{
    return target && target->push(target, trial->artifact, error) &&
           target->exec(target, words, NULL, error);
}

gboolean run_on_board(Trial *trial, const char *const *words, GError **error)
{
    g_autoptr(Target) target = is_intact(trial, error) && trial_find_board(trial, TRUE, error)
                                   ? qemu_target_new(trial)
                                   : NULL;
    return run_on(target, trial, words, error);
}

gboolean run_in_debugger(Trial *trial, const char *const *words, GError **error)
{
    return is_intact(trial, error) && trial_find_board(trial, TRUE, error) &&
           debugger_attach(debuggee_of(trial), words, error);
}

gboolean run_on_device(Trial *trial, const char *on, const char *const *words, GError **error)
{
    g_autoptr(Remote) remote = remote_new(on, error);
    g_autoptr(DeviceFacts) facts =
        remote && is_intact(trial, error) && remote_connect(remote, error)
            ? device_facts_take(remote, error)
            : NULL;
    g_autoptr(Target) target = facts ? device_target_new(remote, facts) : NULL;
    return run_on(target, trial, words, error);
}
