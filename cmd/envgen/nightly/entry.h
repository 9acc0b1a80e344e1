#pragma once

#include "artifact/results.h"
#include "audit/findings.h"
#include "nightly/summary.h"
#include "planner/fleet.h"
#include "verdict/trial.h"

/* An entry is one build or one test in a summary. */

/* What a build shows of itself besides its files, whether or not it passes. */
typedef struct {
    gint64 started;
    gboolean up_to_date;
    json_t *times;      /* the seconds of each step that ran */
    Findings *findings; /* NULL unless the audit ran */
} Attempt;

Attempt attempt_start(void);
void attempt_clear(Attempt *attempt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

/* For a build that has not started. BASELINE is the folder to compare with, or NULL. */
json_t *entry_new(const FleetMember *member, const char *baseline);

gboolean entry_set_built(json_t *entry, const Attempt *attempt, const Results *results,
                         GError **error);
void entry_set_failed(json_t *entry, const Attempt *attempt, const GError *failure);

void entry_pass(json_t *entry, const char *check);

/* Says why the check `baseline` stays not tested. */
void entry_skip_baseline(json_t *entry, const char *reason);

/* Fails CHECK, and with it the entry. */
void entry_fail(json_t *entry, const char *check, const GError *failure);

/* For a test that has not started. BASELINE is the file to compare with, or NULL. */
json_t *entry_for_test(gboolean is_timed, const char *baseline);

/* Completes that. DEVICE and FAILURE may be NULL. */
void entry_set_tested(json_t *entry, const Trial *trial, const char *device, const GError *failure);
