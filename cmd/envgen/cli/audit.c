#include "audit/audit.h"

#include "cli/verbs.h"
#include "firmware/firmware.h"
#include "provision/board-files.h"
#include "spec/cpuinfo.h"
#include "verdict/board-audit.h"

static gboolean check_usage(const Invocation *invocation, GError **error)
{
    if (!invocation->arguments || !invocation->rootfs == !invocation->board)
        return FAIL(
            error, ERROR_INPUT,
            "audit takes files and a board: envgen audit PATH... and either --board BOARD or "
            "--rootfs DIR-OR-TARBALL");
    if (invocation->board && (invocation->cpu || invocation->page_size || invocation->kernel))
        return FAIL(error, ERROR_INPUT,
                    "a board has its own CPU, page size and kernel; change them with --set "
                    "board.KEY=VALUE");
    if (invocation->board && invocation->partition)
        return FAIL(error, ERROR_INPUT, "for a board, write --set board.rootfs.partition=NAME");
    if (invocation->rootfs && invocation->settings)
        return FAIL(error, ERROR_INPUT, "--set changes a board; use it with --board");
    for (char **path = invocation->arguments; *path; path++) {
        if (invocation->board && !file_exists(*path))
            return FAIL(error, ERROR_INPUT, "there is no %s to audit", *path);
    }
    return TRUE;
}

static gboolean print_findings(const Findings *findings, gboolean as_json, GError **error)
{
    if (!findings_file_count(findings))
        return FAIL(error, ERROR_INPUT, "found no program, library or object file to audit");
    if (as_json) {
        json_auto_t *result = json_pack("{so sO}", "findings", findings_json(findings), "needs",
                                        findings_needs(findings));
        print_json(result);
    } else {
        g_autofree char *text = findings_text(findings);
        fputs(text, stdout);
    }
    return !findings_have_errors(findings) ||
           FAIL(error, ERROR_FAILED, "some of these files will not run on that board");
}

static Findings *audit_on_rootfs(const Invocation *invocation, GError **error)
{
    AuditTarget target = {
        .rootfs_path = invocation->rootfs,
        .page_size = invocation->page_size,
        .kernel = invocation->kernel,
        .library_path = (const char *const *)invocation->library_path,
    };
    if (invocation->cpu && !(target.cpu = cpu_of_argument(invocation->cpu, error)))
        return NULL;
    g_autofree char *files = firmware_locate(invocation->rootfs, invocation->partition, error);
    g_autoptr(Tree) rootfs = files ? tree_open_rootfs(files, error) : NULL;
    target.rootfs = rootfs;
    return rootfs ? audit_run((const char *const *)invocation->arguments, &target, error) : NULL;
}

static Findings *audit_on_board(const Invocation *invocation, GError **error)
{
    const Plan *plan = invocation->plan;
    g_autoptr(ScratchFolder) scratch = NULL;
    g_autofree char *rootfs =
        board_files_rootfs(plan, provision_settings(invocation), &scratch, error);
    BoardAudit audit = {plan->profile, rootfs,
                        .library_path = (const char *const *)invocation->library_path};
    return rootfs ? board_audit(audit, (const char *const *)invocation->arguments, error) : NULL;
}

gboolean verb_audit(const Invocation *invocation, GError **error)
{
    if (!check_usage(invocation, error))
        return FALSE;
    g_autoptr(Findings) findings =
        (invocation->board ? audit_on_board : audit_on_rootfs)(invocation, error);
    return findings && print_findings(findings, invocation->json, error);
}
