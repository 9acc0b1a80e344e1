#include "artifact/report.h"

#include "artifact/sizes.h"
#include "audit/needs.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

json_t *report_load(const char *path, GError **error)
{
    enum { LARGEST_REPORT = 64 << 20 };
    g_autoptr(GError) unread = NULL;
    g_autoptr(GBytes) text = file_read(path, LARGEST_REPORT, &unread);
    if (!text) {
        g_set_error_literal(error, ENVGEN_ERROR, ERROR_FAILED, unread->message);
        return NULL;
    }
    json_error_t problem;
    json_t *report = json_loadb(bytes_text(text), g_bytes_get_size(text), JSON_ALLOW_NUL, &problem);
    if (!report)
        g_set_error(error, ENVGEN_ERROR, ERROR_FAILED, "%s: %s", path, problem.text);
    return report;
}

gboolean report_complete(const char *path, const char *tarball, const Findings *findings,
                         const char *engine, gboolean had_network, GError **error)
{
    json_auto_t *report = report_load(path, error);
    g_autoptr(Tree) whole = report ? tree_open(tarball, error) : NULL;
    if (!whole)
        return FALSE;
    g_autoptr(Tree) top = tree_enter(whole, member_text(report, "name"));
    json_object_set_new(report, "libraries", sizes_of_libraries(top));
    const char *status = findings_have_errors(findings)  ? "failed"
                         : findings_file_count(findings) ? "passed"
                                                         : "not tested";
    json_object_set_new(report, "audit",
                        json_pack("{ss ss ss si so sO}", "status", status, "format",
                                  findings_format(findings), "rootfs",
                                  member_text(json_object_get(report, "smoke"), "rootfs"), "files",
                                  (int)findings_file_count(findings), "findings",
                                  findings_json(findings), "needs", findings_needs(findings)));
    json_object_set_new(
        report, "build",
        json_pack("{ss ss}", "engine", engine, "network", had_network ? "on" : "off"));
    g_autofree char *text = format_json(report);
    return file_write(path, text, strlen(text), 0666, error);
}

static void append_audit(GString *text, const json_t *audit)
{
    const json_t *findings = json_object_get(audit, "findings");
    int files = (int)json_integer_value(json_object_get(audit, "files"));
    const char *format = member_text(audit, "format");
    if (files)
        g_string_append_printf(text, "Audit %s, of %d %s files against %s\n",
                               member_text(audit, "status"), files, *format ? format : "ELF",
                               member_text(audit, "rootfs"));
    else
        g_string_append(text, "Audit not tested: there is no program or library\n");
    EACH_JSON (finding, findings) {
        gboolean waived = json_object_get(finding, "reason") != NULL;
        g_string_append_printf(text, "  %-10s  %s: %s: %s; %s\n", member_text(finding, "severity"),
                               member_text(finding, "check"), member_text(finding, "file"),
                               member_text(finding, "message"),
                               member_text(finding, waived ? "reason" : "fix"));
    }
}

static void append_libraries(GString *text, json_t *libraries)
{
    if (json_object_size(libraries))
        g_string_append(text, "Libraries\n");
    const char *name = NULL;
    const json_t *bytes = NULL;
    json_object_foreach (libraries, name, bytes) {
        g_autofree char *size = text_size(json_number_value(bytes));
        g_string_append_printf(text, "  %10s  %s\n", size, name);
    }
}

char *report_format(const char *path, gboolean as_json, GError **error)
{
    json_auto_t *report = report_load(path, error);
    if (!report)
        return NULL;
    if (as_json)
        return format_json(report);

    const json_t *smoke = json_object_get(report, "smoke");
    const json_t *cases = json_object_get(smoke, "cases");
    GString *text = g_string_new(NULL);
    const json_t *build = json_object_get(report, "build");
    if (g_str_equal(member_text(build, "network"), "on"))
        g_string_append_printf(text, "The steps had the network, which %s cannot turn off\n",
                               member_text(build, "engine"));
    append_audit(text, json_object_get(report, "audit"));
    const char *emulator = member_text(smoke, "emulator");
    g_string_append_printf(text, "Smoke test %s%s%s, for a %s\n", member_text(smoke, "status"),
                           *emulator ? " under " : "", emulator, member_text(smoke, "cpu"));
    EACH_JSON (smoke_case, cases) {
        g_autofree char *detail = text_printable(member_text(smoke_case, "detail"));
        g_string_append_printf(text, "  %-10s  %s: %s\n", member_text(smoke_case, "status"),
                               member_text(smoke_case, "name"), detail);
    }
    g_string_append_printf(text, "%s\n", member_text(smoke, "limits"));
    append_libraries(text, json_object_get(report, "libraries"));
    g_autofree char *needs = needs_text(json_object_get(json_object_get(report, "audit"), "needs"));
    if (*needs)
        g_string_append_printf(text, "A board needs at least %s\n", needs);
    g_string_append_printf(text, "sha256 %s\n", member_text(report, "sha256"));
    return g_string_free(text, FALSE);
}
