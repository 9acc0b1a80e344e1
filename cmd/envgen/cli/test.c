#include "workflow/test.h"

#include "base/process.h"
#include "cli/verbs.h"
#include "nightly/table.h"
#include "nightly/times.h"

static void print_text(const Trial *trial, const json_t *entry)
{
    g_autofree char *checks = verdict_text(trial->verdict, trial->artifact);
    g_autofree char *times = times_text(entry);
    printf("%s%s", checks, times);
    table_print_changes(entry);
}

gboolean verb_test(const Invocation *invocation, GError **error)
{
    if (!invocation->arguments || invocation->arguments[1])
        return FAIL(error, ERROR_INPUT, "test takes one tarball: envgen test ARTIFACT");
    g_autoptr(Trial) trial = trial_new(*invocation->arguments, invocation->key, invocation->paths,
                                       provision_settings(invocation), error);
    if (!trial)
        return FALSE;

    json_auto_t *summary = summary_new();
    gboolean passed =
        test(trial, (TestRequest){invocation->on, invocation->baseline, invocation->fail_on},
             summary, error);
    const json_t *entry = json_array_get(summary_entries(summary), 0);
    if (!entry || process_caught_signal())
        return FALSE;
    if (invocation->json)
        print_json(summary);
    else
        print_text(trial, entry);
    /* A test that fails must not become its own baseline, against which the next would pass. */
    Reports reports = invocation->reports;
    if (!passed && reports.summary && invocation->baseline &&
        file_is_same(reports.summary, invocation->baseline))
        reports.summary = NULL;
    return reports_write(&reports, summary, passed ? error : NULL) && passed;
}
