#include "verbs/reports.h"

#include "base/files.h"
#include "nightly/junit.h"
#include "nightly/page.h"

static gboolean write_as(const char *path, char *(*format)(const json_t *), const json_t *summary,
                         GError **error)
{
    g_autofree char *text = path ? format(summary) : NULL;
    return !path || file_write(path, text, strlen(text), 0666, error);
}

gboolean reports_write(const Invocation *invocation, const json_t *summary, GError **error)
{
    return write_as(invocation->summary, format_json, summary, error) &&
           write_as(invocation->junit, junit_format, summary, error) &&
           write_as(invocation->html, page_format, summary, error);
}
