#include "engine/build.h"

#include "artifact/board-audit.h"
#include "artifact/report.h"
#include "artifact/results.h"
#include "base/files.h"
#include "render/dockerfile.h"
#include "render/summary.h"
#include "verbs/verbs.h"

/* Builds up to the tarball and audits it, which explains what would be a loader's error later. */
static Findings *build_and_audit(const Build *build, const Results *results, GError **error)
{
    g_autoptr(ScratchFolder) scratch = scratch_folder_new(results->folder, error);
    g_autofree char *package = render_output_path("package", "/.");
    g_autofree char *board = render_output_path("preflight", "rootfs.tar");
    if (!scratch || !build_run(build, "package", WORDS(package, board), scratch, error))
        return NULL;

    g_autofree char *rootfs = g_build_filename(scratch, "rootfs.tar", NULL);
    g_autofree char *tarball = g_build_filename(scratch, results->names[RESULT_TARBALL], NULL);
    g_autoptr(Findings) findings = board_audit(build->plan, rootfs, WORDS(tarball), error);
    if (!findings || !findings_have_errors(findings))
        return g_steal_pointer(&findings);
    g_autofree char *text = g_strchomp(findings_text(findings));
    g_set_error(error, ENVGEN_ERROR, ERROR_FAILED, "the audit failed:\n%s", text);
    return NULL;
}

static gboolean build_anew(const Build *build, const Results *results, const char *inputs,
                           GError **error)
{
    fprintf(stderr, "Building %s with %s on %s\n", build->plan->profile->name, build->engine->name,
            build->base);
    if (!results_retire(results, error) || !build_start(build, error))
        return FALSE;
    g_autoptr(Findings) findings = build_and_audit(build, results, error);
    g_autoptr(ScratchFolder) scratch = findings ? scratch_folder_new(results->folder, error) : NULL;
    if (!scratch)
        return FALSE;
    g_autofree char *report = g_build_filename(scratch, results->names[RESULT_REPORT], NULL);
    return build_run(build, NULL, WORDS("/."), scratch, error) &&
           report_add_audit(report, findings, error) &&
           results_adopt(results, scratch, inputs, error);
}

/* The audit reads parts of the profile and the recipes that the Dockerfile does not hold. */
static char *list_inputs(const Build *build)
{
    g_autofree char *fingerprint = build_fingerprint(build);
    g_autofree char *profile = render_summary(build->plan);
    g_autofree const char **names = stack_opened_libraries(build->plan->components);
    g_autofree char *opened = g_strjoinv(" ", (char **)names);
    return g_strjoin("\n", fingerprint, profile, opened, NULL);
}

static gboolean print_results(const Results *results, gboolean as_json, GError **error)
{
    g_autofree char *report = report_format(results->report, as_json, error);
    if (!report)
        return FALSE;
    fputs(report, stdout);
    if (!as_json)
        puts(results->tarball);
    return TRUE;
}

gboolean verb_build(const Invocation *invocation, GError **error)
{
    const Profile *profile = invocation->plan->profile;
    g_autoptr(Results) results =
        results_new(invocation->output ? invocation->output : "dist", profile->name);
    BuildSettings settings = {invocation->engine, invocation->network, invocation->jobs,
                              results->log};
    g_autoptr(Build) build = build_new(invocation->plan, settings, error);
    if (!build) {
        if (!g_error_matches(*error, ENVGEN_ERROR, ERROR_INPUT))
            results_retire(results, NULL);
        return FALSE;
    }

    g_autofree char *inputs = list_inputs(build);
    if (results_are_current(results, inputs))
        fprintf(stderr, "%s is up to date\n", profile->name);
    else if (!build_anew(build, results, inputs, error))
        return FALSE;
    return print_results(results, invocation->json, error);
}
