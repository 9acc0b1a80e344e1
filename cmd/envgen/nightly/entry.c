#include "nightly/entry.h"

#include "artifact/report.h"

#include <glib/gstdio.h>

Attempt attempt_start(void)
{
    return (Attempt){.started = g_get_monotonic_time(), .times = json_object()};
}

void attempt_clear(Attempt *attempt)
{
    json_decref(attempt->times);
    g_clear_pointer(&attempt->findings, findings_free);
}

/* Paths, and messages that quote them or a log, need not be UTF-8. */
static void set_text(json_t *object, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_new(object, key, json_string(valid));
}

static void set_check(json_t *entry, const char *check, const char *status)
{
    set_text(json_object_get(entry, "checks"), check, status);
}

static void add_checks(json_t *entry, const char *const *checks)
{
    json_object_set_new(entry, "checks", json_object());
    for (; *checks; checks++)
        set_check(entry, *checks, STATUS_NOT_TESTED);
}

json_t *entry_new(const FleetMember *member, const char *baseline)
{
    json_t *entry = json_object();
    set_text(entry, "name", member->name);
    set_text(entry, "status", STATUS_NOT_TESTED);
    if (member->plan)
        set_text(entry, "cpu", member->plan->cpu);
    add_checks(entry, WORDS("build", "audit", "smoke", "baseline"));
    if (baseline)
        set_text(entry, "baseline", baseline);
    return entry;
}

void entry_pass(json_t *entry, const char *check)
{
    set_check(entry, check, STATUS_PASSED);
}

void entry_skip_baseline(json_t *entry, const char *reason)
{
    set_text(entry, "not-compared", reason);
}

void entry_fail(json_t *entry, const char *check, const GError *failure)
{
    set_check(entry, check, STATUS_FAILED);
    set_text(entry, "status", STATUS_FAILED);
    set_text(entry, "error", failure->message);
}

static void set_times(json_t *entry, const Attempt *attempt)
{
    double seconds = (double)(g_get_monotonic_time() - attempt->started) / G_TIME_SPAN_SECOND;
    json_object_update_new(entry, json_pack("{sb sf sO}", "up-to-date", attempt->up_to_date,
                                            "seconds", seconds, "steps", attempt->times));
}

gboolean entry_set_built(json_t *entry, const Attempt *attempt, const Results *results,
                         GError **error)
{
    json_auto_t *report = report_load(results->report, error);
    if (!report)
        return FALSE;
    const json_t *audit = json_object_get(report, "audit");
    const json_t *smoke = json_object_get(report, "smoke");
    set_text(entry, "status", STATUS_PASSED);
    entry_pass(entry, "build");
    set_check(entry, "audit", member_text(audit, "status"));
    set_check(entry, "smoke", member_text(smoke, "status"));
    set_times(entry, attempt);
    json_object_set(entry, "findings", json_object_get(audit, "findings"));
    json_object_set(entry, "cases", json_object_get(smoke, "cases"));
    set_text(entry, "tarball", results->tarball);
    set_text(entry, "sha256", member_text(report, "sha256"));
    GStatBuf file;
    if (g_stat(results->tarball, &file) == 0)
        json_object_set_new(entry, "size", json_integer(file.st_size));
    return TRUE;
}

/* The tarball is made, then audited, and only then does the step `smoke` start. */
void entry_set_failed(json_t *entry, const Attempt *attempt, const GError *failure)
{
    const char *failed = "build";
    if (attempt->findings) {
        json_object_set_new(entry, "findings", findings_json(attempt->findings));
        entry_pass(entry, "build");
        if (findings_file_count(attempt->findings))
            entry_pass(entry, "audit");
        if (findings_have_errors(attempt->findings))
            failed = "audit";
        else if (json_object_get(attempt->times, "smoke"))
            failed = "smoke";
    }
    entry_fail(entry, failed, failure);
    set_times(entry, attempt);
}

json_t *entry_for_test(gboolean is_timed, const char *baseline)
{
    json_t *entry = json_pack("{ss ss}", "name", "", "status", STATUS_NOT_TESTED);
    add_checks(entry, WORDS("files", "audit", "smoke", is_timed ? "timing" : NULL,
                            baseline ? "baseline" : NULL));
    if (baseline)
        set_text(entry, "baseline", baseline);
    return entry;
}

/* A failure belongs to the first check that has not passed. One that had nothing to do is none. */
static const char *check_at_fault(const json_t *entry, const Verdict *verdict)
{
    const json_t *timings = json_object_get(entry, "timings");
    if (verdict->outcomes[VERIFY_FILES] != OUTCOME_PASSED ||
        verdict->outcomes[VERIFY_CHECKSUM] == OUTCOME_FAILED)
        return "files";
    if (verdict->outcomes[VERIFY_AUDIT] == OUTCOME_FAILED)
        return "audit";
    if (verdict->outcomes[VERIFY_SMOKE] != OUTCOME_PASSED)
        return "smoke";
    return !timings || count_status(timings, STATUS_FAILED) ? "timing" : "baseline";
}

void entry_set_tested(json_t *entry, const Trial *trial, const char *device, const GError *failure)
{
    const Artifact *artifact = trial->artifact;
    const Verdict *verdict = trial->verdict;
    g_autofree char *name =
        g_strjoin(" on ", artifact->name ? artifact->name : artifact->path, device, NULL);
    set_text(entry, "name", name);
    set_text(entry, "status", STATUS_PASSED);
    set_text(entry, "tarball", artifact->path);
    set_text(entry, "sha256", artifact->sha256);
    json_object_set_new(entry, "size", json_integer((json_int_t)g_bytes_get_size(artifact->bytes)));
    json_object_set(entry, "findings", json_object_get(verdict->checks[VERIFY_AUDIT], "findings"));
    json_object_set(entry, "cases", json_object_get(verdict->checks[VERIFY_SMOKE], "cases"));

    const char *const *names = WORDS("files", "audit", "smoke");
    for (VerifyCheck check = VERIFY_FILES; check <= VERIFY_SMOKE; check++, names++) {
        if (verdict->outcomes[check] != OUTCOME_NOT_DONE)
            set_check(entry, *names,
                      verdict->outcomes[check] == OUTCOME_PASSED ? STATUS_PASSED : STATUS_FAILED);
    }
    if (!failure)
        return;
    entry_fail(entry, check_at_fault(entry, verdict), failure);
    if (!verdict_holds(verdict, NULL)) {
        g_autofree char *checks = verdict_text(verdict, artifact);
        g_autofree char *message = g_strjoin("\n", failure->message, checks, NULL);
        set_text(entry, "error", message);
    }
}
