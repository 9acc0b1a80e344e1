#include "audit/audit.h"

#include "verbs/verbs.h"

static gboolean check_usage(const Invocation *invocation, GError **error)
{
    if (invocation->board)
        return FAIL(error, ERROR_INPUT, "audit cannot take --board yet; use --rootfs and --cpu");
    if (!invocation->arguments || !invocation->rootfs)
        return FAIL(error, ERROR_INPUT,
                    "audit takes files and a board: envgen audit PATH... --rootfs DIR-OR-TARBALL");
    return TRUE;
}

static gboolean print_findings(const Findings *findings, gboolean as_json, GError **error)
{
    if (!findings_file_count(findings))
        return FAIL(error, ERROR_INPUT, "found no program, library or object file to audit");
    if (as_json) {
        json_auto_t *result = json_pack("{so}", "findings", findings_json(findings));
        print_json(result);
    } else {
        g_autofree char *text = findings_text(findings);
        fputs(text, stdout);
    }
    fflush(stdout);
    return !findings_have_errors(findings) ||
           FAIL(error, ERROR_FAILED, "some of these files will not run on that board");
}

gboolean verb_audit(const Invocation *invocation, GError **error)
{
    AuditTarget target = {
        .rootfs_path = invocation->rootfs,
        .page_size = invocation->page_size,
        .kernel = invocation->kernel,
    };
    if (!check_usage(invocation, error) ||
        (invocation->cpu && !(target.cpu = cpu_find(invocation->cpu, error))))
        return FALSE;

    g_autoptr(Tree) rootfs = tree_open_rootfs(invocation->rootfs, error);
    target.rootfs = rootfs;
    g_autoptr(Findings) findings =
        rootfs ? audit_run((const char *const *)invocation->arguments, &target, error) : NULL;
    return findings && print_findings(findings, invocation->json, error);
}
