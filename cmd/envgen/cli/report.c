#include "base/process.h"
#include "cli/verbs.h"
#include "nightly/table.h"

gboolean verb_report(const Invocation *invocation, GError **error)
{
    if (!invocation->arguments)
        return FAIL(error, ERROR_INPUT,
                    "report takes what 'envgen build' or 'envgen test' wrote with --summary");
    json_auto_t *summary = summary_load((const char *const *)invocation->arguments, error);
    if (!summary || !reports_write(&invocation->reports, summary, error))
        return FALSE;
    if (invocation->json)
        print_json(summary);
    else
        table_print(summary);

    const json_t *entries = summary_entries(summary);
    gboolean all_passed = count_status(entries, STATUS_PASSED) == json_array_size(entries);
    if (!all_passed)
        g_set_error_literal(error, PROCESS_EXIT, ERROR_FAILED, "not all builds passed");
    return all_passed;
}
