#include "workflow/reproduce.h"

#include "artifact/results.h"
#include "base/error.h"
#include "input/output-formats.h"
#include "planner/replay.h"
#include "provision/refresh.h"
#include "provision/stages.h"
#include "render/dockerfile.h"

static Plan *load_plan(const Artifact *artifact, const Reproduction *request, const char *scratch,
                       GError **error)
{
    g_autoptr(Tree) record = tree_enter(artifact->tree, ARTIFACT_SHARE "steps");
    g_autofree char *lock = artifact_beside(artifact, ".lock");
    ReplayInputs inputs = {request->inputs, artifact->tree, scratch,
                           .locked = request->provision.lock || file_exists(lock)};
    Plan *plan = replay_load(record, &inputs, error);
    if (!plan)
        g_prefix_error(error, "cannot reproduce %s: ", artifact->path);
    return plan;
}

/* Today's templates have no say here, so a lock cannot be refreshed: it holds, or it is wrong. */
static Lock *load_lock(ProvisionSettings settings, const Artifact *artifact, const Plan *plan,
                       GError **error)
{
    provision_follow_engine(settings.engine);
    g_autofree char *path =
        settings.lock ? g_strdup(settings.lock) : artifact_beside(artifact, ".lock");
    if (!settings.lock && !settings.offline && !file_exists(path)) {
        fprintf(stderr, "There is no %s, so the steps take today's packages\n", path);
        return lock_new();
    }
    g_autoptr(Lock) lock = lock_load(path, error);
    g_autofree char *stale = lock ? refresh_list_stale(plan, lock, error) : NULL;
    if (stale && *stale)
        g_set_error(error, ENVGEN_ERROR, ERROR_INPUT,
                    "%s does not fit the tarball in %s; give the lock and the inputs that it was "
                    "built with, on a machine of the same architecture",
                    path, stale);
    return stale && !*stale ? g_steal_pointer(&lock) : NULL;
}

static gboolean replay(Provision *provision, int jobs, const Artifact *artifact, Results *results,
                       GError **error)
{
    g_autofree char *previous =
        g_build_filename(results->folder, "previous", results->names[RESULT_TARBALL], NULL);
    if (file_is_same(results->tarball, artifact->path) || file_is_same(previous, artifact->path))
        return FAIL(error, ERROR_INPUT, "that would replace %s; choose another folder with -o",
                    artifact->path);
    BuildSettings settings = {.jobs = jobs, .no_cache = TRUE, .log_path = results->log};
    g_autoptr(Build) build = build_new(provision, settings, error);
    if (!build || !results_claim(results, error) || !results_retire(results, error))
        return FALSE;

    g_autofree char *package = render_output_path("package", "/.");
    if (!build_start(build, error) ||
        !build_run(build, "package", WORDS(package), results->scratch, error))
        return FALSE;
    for (unsigned i = RESULT_OPTIONAL; results->names[i]; i++) {
        if (!results_keep(results, i, error))
            return FALSE;
    }
    return results_keep(results, RESULT_TARBALL, error);
}

Artifact *reproduce(const Artifact *artifact, const Reproduction *request, GError **error)
{
    g_autoptr(ScratchFolder) scratch = scratch_folder_for_large_files(error);
    g_autoptr(Plan) plan = scratch ? load_plan(artifact, request, scratch, error) : NULL;
    Lock *lock = plan ? load_lock(request->provision, artifact, plan, error) : NULL;
    g_autoptr(Provision) provision =
        lock ? provision_new(plan, lock, request->provision, error) : NULL;
    if (!provision)
        return NULL;
    g_autoptr(Results) results = results_new(request->folder, plan->name);
    return replay(provision, request->jobs, artifact, results, error)
               ? artifact_open(results->tarball, error)
               : NULL;
}

gboolean reproduce_check_outputs(const Artifact *original, const Artifact *again, GError **error)
{
    g_auto(GStrv) endings = output_formats_endings(FALSE);
    for (char **ending = endings; *ending; ending++) {
        g_autofree char *old_path = artifact_beside(original, *ending);
        g_autofree char *new_path = artifact_beside(again, *ending);
        g_autofree char *old = artifact_digest_companion(old_path);
        g_autofree char *new = artifact_digest_companion(new_path);
        if (old && new && !g_str_equal(old, new))
            return FAIL(error, ERROR_FAILED, "the tarball is the same, but %s differs from %s",
                        new_path, old_path);
    }
    return TRUE;
}
