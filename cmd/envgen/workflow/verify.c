#include "workflow/verify.h"

#include "artifact/records.h"
#include "artifact/values.h"
#include "base/error.h"
#include "input/digest.h"
#include "planner/filesystem-steps.h"
#include "planner/planner.h"
#include "provision/board-files.h"
#include "target/debugger.h"
#include "target/qemu.h"
#include "target/selftest.h"

/* Newer firmware is a fair thing to audit against, so another input is mentioned and no failure. */
static void mention_other_inputs(const Trial *trial, const Plan *plan, GString *detail)
{
    json_auto_t *locked = json_object();
    if (!trial->lock || !records_locked_inputs(trial->lock, locked, NULL))
        return;
    EACH (const Input, input, plan->inputs) {
        const char *expected = member_text(locked, input->name);
        g_autofree char *digest = *expected ? input_digest(input, NULL) : NULL;
        if (digest && !strstr(expected, digest) && !input_is_among_unfiltered(input, expected))
            g_string_append_printf(detail, "; this %s is not the one that it was built with",
                                   input->name);
    }
}

gboolean verify_audit(const Trial *trial, BoardAudit audit, const char *against,
                      const char *scratch, GError **error)
{
    /* The audit reads files by name, so it gets a private copy of what was checked. */
    g_autofree char *tarball = g_build_filename(scratch, "artifact.tar.gz", NULL);
    GBytes *bytes = trial->artifact->bytes;
    if (!file_write(tarball, bytes_text(bytes), g_bytes_get_size(bytes), 0600, error))
        return FALSE;
    g_auto(GStrv) opened = records_opened_libraries(trial->artifact, scratch);
    audit.opened = (const char *const *)opened;
    g_autoptr(Findings) findings = board_audit(audit, WORDS(tarball), error);
    if (!findings)
        return FALSE;

    Verdict *verdict = trial->verdict;
    if (!findings_file_count(findings)) {
        verdict_set(verdict, VERIFY_AUDIT, OUTCOME_NOT_DONE, "it has no program or library");
        return TRUE;
    }
    const Board *board = audit.board ? audit.board : &audit.profile->board;
    json_object_set_new(verdict->checks[VERIFY_AUDIT], "findings", findings_json(findings));
    verdict_set(verdict, VERIFY_AUDIT,
                findings_have_errors(findings) ? OUTCOME_FAILED : OUTCOME_PASSED,
                "%u %s files, for a %s, against %s%s", findings_file_count(findings),
                findings_format(findings), board->cpu->name, against,
                opened ? "" : "; its records do not tell which libraries it opens with dlopen");
    return TRUE;
}

static gboolean audit(const Trial *trial, GError **error)
{
    g_autoptr(Plan) plan = plan_board(trial->stack, (BoardRequest){.goal = GOAL_ROOTFS});
    g_autoptr(ScratchFolder) fetched = NULL;
    g_autofree char *rootfs = board_files_rootfs(plan, trial->settings, &fetched, error);
    if (!rootfs)
        return FALSE;
    g_autofree char *described = filesystem_describe_rootfs(plan->profile);
    g_autoptr(GString) against = g_string_new(described);
    mention_other_inputs(trial, plan, against);
    return verify_audit(trial, (BoardAudit){plan->profile, .rootfs = rootfs}, against->str,
                        trial->scratch, error);
}

gboolean verify_selftest(const Trial *trial, Target *target, GError **error)
{
    Verdict *verdict = trial->verdict;
    json_auto_t *result =
        target->push(target, trial->artifact, error) ? selftest_run(target, error) : NULL;
    if (!result)
        return FALSE;

    json_t *check = verdict->checks[VERIFY_SMOKE];
    json_object_set(check, "cases", json_object_get(result, "cases"));
    const char *status = member_text(result, "status");
    if (g_str_equal(status, "not tested")) {
        const char *lack = *target->emulator ? "no case that QEMU can run" : "no smoke case";
        verdict_set(verdict, VERIFY_SMOKE, OUTCOME_NOT_DONE, "it has %s", lack);
        return FAIL(error, ERROR_FAILED, "the artifact has %s%s", lack,
                    *target->emulator ? "; try 'envgen test --on TARGET'" : "");
    }
    if (g_str_equal(status, "passed")) {
        verdict_set(verdict, VERIFY_SMOKE, OUTCOME_PASSED, "as a %s on %s.%s%s", target->cpu,
                    target->rootfs, *target->limits ? " " : "", target->limits);
    } else {
        json_object_set(check, "output", json_object_get(result, "output"));
        verdict_set(verdict, VERIFY_SMOKE, OUTCOME_FAILED, "bin/selftest failed, as a %s on %s",
                    target->cpu, target->rootfs);
    }
    return TRUE;
}

static void add_backtraces(const Trial *trial)
{
    json_t *check = trial->verdict->checks[VERIFY_SMOKE];
    gboolean crashed = FALSE;
    EACH_JSON (smoke_case, json_object_get(check, "cases"))
        crashed |= debugger_sees_crash(member_text(smoke_case, "detail"));
    g_autofree char *text = crashed ? debugger_backtraces(debuggee_of(trial)) : NULL;
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    for (char **line = lines; *line; line++)
        json_array_append_new(json_object_get(check, "output"), value_text(*line));
}

static gboolean retest(const Trial *trial, GError **error)
{
    g_autoptr(Target) target = qemu_target_new(trial);
    if (!verify_selftest(trial, target, error))
        return FALSE;
    add_backtraces(trial);
    return TRUE;
}

static gboolean try_on_board(Trial *trial, gboolean smoke, GError **error)
{
    if (trial_find_board(trial, smoke, error))
        return audit(trial, error) && (!smoke || retest(trial, error));
    if (g_error_matches(*error, ENVGEN_ERROR, ERROR_FAILED))
        verdict_set(trial->verdict, VERIFY_AUDIT, OUTCOME_FAILED, "%s", (*error)->message);
    return FALSE;
}

gboolean verify(Trial *trial, gboolean smoke, GError **error)
{
    if (!smoke)
        verdict_set(trial->verdict, VERIFY_SMOKE, OUTCOME_NOT_DONE, "add --smoke to run it again");
    if (!trial_check_intact(trial, error))
        return FALSE;
    if (!verdict_holds(trial->verdict, NULL) || try_on_board(trial, smoke, error))
        return TRUE;
    g_autofree char *reason = g_strndup((*error)->message, strcspn((*error)->message, "\n"));
    verdict_skip_rest(trial->verdict, reason);
    return FALSE;
}
