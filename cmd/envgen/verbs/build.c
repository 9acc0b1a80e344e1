#include "engine/build.h"

#include "artifact/report.h"
#include "artifact/results.h"
#include "base/files.h"
#include "engine/base-image.h"
#include "render/dockerfile.h"
#include "verbs/verbs.h"

static gboolean build_anew(const Build *build, const Results *results, const char *inputs,
                           GError **error)
{
    if (!results_retire(results, error))
        return FALSE;
    g_autofree char *image = build_run(build, error);
    g_autoptr(ScratchFolder) scratch = image ? scratch_folder_new(results->folder, error) : NULL;
    return scratch &&
           build->engine->copy_out(build->engine, image, (const char *const *)results->names,
                                   scratch, error) &&
           results_adopt(results, scratch, inputs, error);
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
    g_autofree char *dockerfile = render_dockerfile(invocation->plan, error);
    if (!dockerfile)
        return FALSE;

    process_catch_signals();
    const Engine *engine = engine_find(invocation->engine, error);
    g_autofree char *base = engine && file_make_folder(results->folder, error)
                                ? base_image_provide(engine, profile->base, error)
                                : NULL;
    if (!base) {
        if (!g_error_matches(*error, ENVGEN_ERROR, ERROR_INPUT))
            results_retire(results, NULL);
        return FALSE;
    }

    g_autofree char *base_id = engine_image_id(engine, base);
    g_autofree char *inputs = g_strjoin("\n", dockerfile, engine->name, base_id, NULL);
    g_autofree char *tag = render_image_name(invocation->plan);
    Build build = {engine,           dockerfile,  base, tag, invocation->network,
                   invocation->jobs, results->log};
    if (results_are_current(results, inputs)) {
        fprintf(stderr, "%s is up to date\n", profile->name);
    } else {
        fprintf(stderr, "Building %s with %s on %s\n", profile->name, engine->name, base);
        if (!build_anew(&build, results, inputs, error))
            return FALSE;
    }
    return print_results(results, invocation->json, error);
}
