#include "workflow/test.h"

#include "artifact/records.h"
#include "artifact/values.h"
#include "base/error.h"
#include "device/libraries.h"
#include "nightly/entry.h"
#include "nightly/times.h"
#include "target/device.h"
#include "verdict/packed-board.h"
#include "workflow/verify.h"

/* The board of the artifact's profile, with all that the device says in place of its claims. */
static Board board_as_found(const Board *claimed, const DeviceFacts *facts)
{
    Board board = *claimed;
    board.float_abi = "";
    if (facts->cpu) {
        board.cpu = facts->cpu;
        board.fpu = "";
    }
    board.page_size = facts->page_size ? facts->page_size : board.page_size;
    board.kernel = facts->kernel ? facts->kernel : board.kernel;
    return board;
}

static gboolean audit_on_device(const Trial *trial, Remote *remote, const DeviceFacts *facts,
                                GError **error)
{
    const char *scratch = remote_scratch(remote);
    g_autoptr(ScratchFolder) nothing = scratch_folder_new(scratch, error);
    g_autoptr(Profile) profile =
        nothing ? packed_board_read_for_device(trial->artifact, nothing, error) : NULL;
    if (!profile)
        return FALSE;
    const Os *os = profile->board.os;
    if (os->output)
        return FAIL(error, ERROR_INPUT, "--on takes a device with a Unix shell, and this is for %s",
                    os->title);

    g_autofree char *copy = g_build_filename(scratch, "rootfs.tar", NULL);
    g_auto(GStrv) opened = records_opened_libraries(trial->artifact, scratch);
    g_autofree const char **folders =
        node_words(node_get(node_get(profile->root, "audit"), "library-path"));
    if (os->has_rootfs && !libraries_copy_needed(remote, trial->artifact->tree,
                                                 (const char *const *)opened, folders, copy, error))
        return FALSE;
    Board board = board_as_found(&profile->board, facts);
    g_autofree char *against = g_strconcat(
        os->has_rootfs ? "the libraries of " : "the usual libraries, as on ", remote_name(remote),
        facts->cpu ? "" : ", whose CPU envgen does not know", NULL);
    BoardAudit audit = {profile, os->has_rootfs ? copy : nothing, .board = &board};
    return verify_audit(trial, audit, against, scratch, error);
}

static gboolean time_models(Target *target, json_t *entry, GError **error)
{
    json_t *timings = device_time_models(target, error);
    if (!timings)
        return FALSE;
    json_object_set_new(entry, "timings", timings);
    if (count_status(timings, STATUS_FAILED))
        return FAIL(error, ERROR_FAILED, "a model failed while it was timed");
    if (count_status(timings, STATUS_PASSED))
        entry_pass(entry, "timing");
    return TRUE;
}

static gboolean test_on_device(Trial *trial, Remote *remote, json_t *entry, GError **error)
{
    if (!trial_check_intact(trial, error) || !verdict_holds(trial->verdict, error))
        return FALSE;
    g_autoptr(DeviceFacts) facts =
        remote_connect(remote, error) ? device_facts_take(remote, error) : NULL;
    if (!facts)
        return FALSE;
    json_object_set_new(entry, "device", device_facts_json(facts, remote));
    g_autoptr(Target) target = device_target_new(remote, facts);
    values_set(entry, target->cpu, "cpu");
    return audit_on_device(trial, remote, facts, error) && verdict_holds(trial->verdict, error) &&
           verify_selftest(trial, target, error) && verdict_holds(trial->verdict, error) &&
           time_models(target, entry, error);
}

static gboolean test_emulated(Trial *trial, json_t *entry, GError **error)
{
    g_autoptr(GError) obstacle = NULL;
    verify(trial, TRUE, &obstacle);
    if (trial->stack)
        values_set(entry, trial->stack->profile->board.cpu->name, "cpu");
    if (!verdict_holds(trial->verdict, error))
        return FALSE;
    if (!obstacle)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&obstacle));
    return FALSE;
}

/* With nothing to fail on, times that cannot be compared are only mentioned. */
static gboolean judge_times(json_t *entry, const json_t *baseline, gboolean strictly,
                            GError **error)
{
    if (!times_compare(entry, baseline, error)) {
        if (strictly)
            return FALSE;
        entry_skip_baseline(entry, (*error)->message);
        g_clear_error(error);
        return TRUE;
    }
    EACH_JSON (change, strictly ? json_object_get(entry, "changes") : NULL) {
        if (json_is_true(json_object_get(change, "worse")))
            return FAIL(error, ERROR_FAILED, "it is slower than its baseline: %s",
                        member_text(change, "text"));
    }
    entry_pass(entry, "baseline");
    return TRUE;
}

gboolean test(Trial *trial, TestRequest request, json_t *summary, GError **error)
{
    if (request.baseline && !request.on)
        return FAIL(error, ERROR_INPUT, "--baseline compares times, which takes --on TARGET");
    if (request.fail_on && !g_str_equal(request.fail_on, "time"))
        return FAIL(error, ERROR_INPUT, "a test's --fail-on takes only 'time'");
    json_auto_t *baseline = request.baseline ? summary_load(WORDS(request.baseline), error) : NULL;
    if (request.baseline && !baseline)
        return FALSE;
    g_autoptr(Remote) remote = request.on ? remote_new(request.on, error) : NULL;
    if (request.on && !remote)
        return FALSE;

    json_t *entry = entry_for_test(remote != NULL, request.baseline);
    json_array_append_new(summary_entries(summary), entry);
    gboolean passed = (remote ? test_on_device(trial, remote, entry, error)
                              : test_emulated(trial, entry, error)) &&
                      (!baseline || judge_times(entry, baseline, request.fail_on != NULL, error));
    if (!passed) {
        g_autofree char *reason = summary_headline((*error)->message);
        verdict_skip_rest(trial->verdict, reason);
    }
    entry_set_tested(entry, trial, remote ? remote_name(remote) : NULL, passed ? NULL : *error);
    return passed;
}
