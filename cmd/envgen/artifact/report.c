#include "artifact/report.h"

#include "base/error.h"
#include "base/text.h"
#include "render/summary.h"

static const char *member(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

char *report_format(const char *path, gboolean as_json, GError **error)
{
    g_autofree char *saved = NULL;
    if (!g_file_get_contents(path, &saved, NULL, error))
        return NULL;
    json_error_t problem;
    g_autoptr(json_t) report = json_loads(saved, JSON_ALLOW_NUL, &problem);
    if (!report) {
        g_set_error(error, ENVGEN_ERROR, ERROR_FAILED, "%s: %s", path, problem.text);
        return NULL;
    }
    if (as_json)
        return g_steal_pointer(&saved);

    const json_t *smoke = json_object_get(report, "smoke");
    const json_t *cases = json_object_get(smoke, "cases");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Smoke test %s, as a %s on %s\n", member(smoke, "status"),
                    member(smoke, "cpu"), member(smoke, "rootfs"));
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *smoke_case = json_array_get(cases, i);
        g_autofree char *detail = text_printable(member(smoke_case, "detail"));
        g_string_append_printf(text, "  %-10s  %s: %s\n", member(smoke_case, "status"),
                               member(smoke_case, "name"), detail);
    }
    g_string_append_printf(text, "%s\nsha256 %s\n", member(smoke, "limits"),
                           member(report, "sha256"));
    return g_string_free(text, FALSE);
}
