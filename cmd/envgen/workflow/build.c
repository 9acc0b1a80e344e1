#include "workflow/build.h"

#include "artifact/provenance.h"
#include "artifact/report.h"
#include "base/error.h"
#include "provision/stages.h"
#include "render/dockerfile.h"
#include "target/debugger.h"
#include "verdict/board-audit.h"
#include "workflow/kept-lock.h"

static char *in_scratch(const Results *results, const char *name)
{
    return g_build_filename(results->scratch, name, NULL);
}

/* Builds up to the tarball and audits it, which explains what would be a loader's error later. */
static Findings *build_and_audit(const Build *build, const Results *results, const char *scratch,
                                 GError **error)
{
    g_autofree char *package = render_output_path("package", "/.");
    g_autofree char *board = render_output_path("preflight", "rootfs.tar");
    if (!build_run(build, "package", WORDS(package, board), scratch, error))
        return NULL;

    g_autofree char *rootfs = g_build_filename(scratch, "rootfs.tar", NULL);
    g_autofree char *tarball = g_build_filename(scratch, results->names[RESULT_TARBALL], NULL);
    const Plan *plan = build->provision->plan;
    g_autofree const char **opened = stack_opened_libraries(plan->components);
    return board_audit((BoardAudit){plan->profile, rootfs, .opened = opened}, WORDS(tarball),
                       error);
}

static gboolean pass_audit(const Findings *findings, GError **error)
{
    g_autofree char *text = g_strchomp(findings_text(findings));
    return !findings_have_errors(findings) ||
           FAIL(error, ERROR_FAILED, "the audit failed:\n%s", text);
}

/* PACKED is the folder with the tarball and its symbols. */
static gboolean run_smoke_test(const Build *build, const Results *results, const char *packed,
                               GError **error)
{
    if (build_run(build, NULL, WORDS("/."), results->scratch, error))
        return TRUE;
    g_autofree char *log = NULL;
    g_autofree char *tarball = g_build_filename(packed, results->names[RESULT_TARBALL], NULL);
    g_autoptr(Artifact) artifact =
        g_file_get_contents(results->log, &log, NULL, NULL) && debugger_sees_crash(log)
            ? artifact_open(tarball, NULL)
            : NULL;
    const Provision *provision = build->provision;
    Debuggee debuggee = {provision->plan->stack, artifact, provision->settings};
    debuggee.settings.lock = results->lock;
    g_autofree char *backtraces = artifact ? debugger_backtraces(debuggee) : NULL;
    if (backtraces) {
        g_autofree char *message = (*error)->message;
        (*error)->message = g_strjoin("\n", message, backtraces, NULL);
    }
    return FALSE;
}

static GStrv list_subjects(const Results *results)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *tarball = in_scratch(results, results->names[RESULT_TARBALL]);
    g_autofree char *debug = in_scratch(results, results->names[RESULT_DEBUG]);
    g_strv_builder_add_many(paths, tarball, debug, results->lock, NULL);
    for (char **name = results->names + RESULT_OPTIONAL; *name; name++) {
        g_autofree char *path = in_scratch(results, *name);
        if (file_exists(path) && !g_str_has_suffix(path, ".sha256"))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static gboolean write_provenance(const Build *build, const Results *results, gint64 started,
                                 const SigningKey *key, GError **error)
{
    const Provision *provision = build->provision;
    g_autofree char *path = in_scratch(results, results->names[RESULT_PROVENANCE]);
    g_auto(GStrv) subjects = list_subjects(results);
    Provenance facts = {
        .plan = provision->plan,
        .lock = provision->lock,
        .subjects = (const char *const *)subjects,
        .engine = provision->engine->name,
        .base_image = provision->base,
        .base_image_id = provision->base_id,
        .started = started,
        .finished = g_get_real_time(),
        .network_off = !build_has_network(build),
    };
    return provenance_write(path, &facts, key, error);
}

static gboolean build_anew(const Build *build, const Results *results, const SigningKey *key,
                           Attempt *attempt, GError **error)
{
    const Provision *provision = build->provision;
    gint64 started = g_get_real_time();
    fprintf(stderr, "Building %s with %s on %s\n", provision->plan->name, provision->engine->name,
            provision->base);
    g_autoptr(ScratchFolder) packed = scratch_folder_new(results->scratch, error);
    if (!packed || !results_retire(results, error) || !build_start(build, error))
        return FALSE;
    const Findings *findings = attempt->findings = build_and_audit(build, results, packed, error);
    g_autofree char *report = in_scratch(results, results->names[RESULT_REPORT]);
    g_autofree char *tarball = in_scratch(results, results->names[RESULT_TARBALL]);
    return findings && pass_audit(findings, error) &&
           run_smoke_test(build, results, packed, error) &&
           report_complete(report, tarball, findings, provision->engine->name,
                           build_has_network(build), error) &&
           write_provenance(build, results, started, key, error);
}

/* The audit and the provenance depend on some things that the Dockerfile does not hold. */
static char *list_inputs(const Build *build, const SigningKey *key)
{
    g_autofree char *fingerprint = build_fingerprint(build);
    g_autofree char *lock = lock_format(build->provision->lock);
    g_autofree const char **names = stack_opened_libraries(build->provision->plan->components);
    g_autofree char *opened = g_strjoinv(" ", (char **)names);
    g_autofree char *signer = key ? signing_key_id(key) : NULL;
    return g_strjoin("\n", fingerprint, lock, opened, signer, NULL);
}

void build_retire(Results *results)
{
    if (!process_caught_signal() && file_exists(results->tarball) &&
        (results->scratch || results_claim(results, NULL)))
        results_retire(results, NULL);
}

gboolean build_one(const FleetMember *member, const BuildRequest *request, Results *results,
                   Attempt *attempt, GError **error)
{
    BuildSettings settings = request->settings;
    settings.log_path = results->log;
    settings.times = attempt->times;
    g_autoptr(Provision) provision =
        kept_lock_provide(member->plan, request->provision, results, error);
    g_autoptr(Build) build = provision ? build_new(provision, settings, error) : NULL;
    if (!build) {
        if (request->keep_going || !g_error_matches(*error, ENVGEN_ERROR, ERROR_INPUT))
            build_retire(results);
        return FALSE;
    }

    g_autofree char *inputs = list_inputs(build, request->key);
    attempt->up_to_date = results_are_current(results, inputs);
    if (attempt->up_to_date)
        fprintf(stderr, "%s is up to date\n", member->name);
    return attempt->up_to_date || (build_anew(build, results, request->key, attempt, error) &&
                                   results_adopt(results, inputs, member->reference, error));
}
