#include "workflow/workbench.h"

#include "planner/planner.h"
#include "planner/workbench.h"
#include "provision/locks.h"
#include "provision/stages.h"
#include "render/dockerfile.h"
#include "target/program.h"
#include "workflow/kept-lock.h"

/* The lock of the whole build pins the user's own source too, and to renew it at each edit would
 * retire the tarball. So that is done only if the lock does not hold for PART. */
static Provision *provide(const Plan *plan, const Plan *part, ProvisionSettings settings,
                          const char *output, GError **error)
{
    g_autoptr(Results) results = results_new(output, plan->name);
    g_autoptr(Provision) provision = locks_provide_held(part, settings, results->lock);
    if (provision)
        return g_steal_pointer(&provision);
    g_autoptr(Provision) whole = kept_lock_provide(plan, settings, results, error);
    return whole ? provision_new(part, g_steal_pointer(&whole->lock), settings, error) : NULL;
}

/* It is named after all that goes into it, so that the next command starts at once. */
static char *provide_image(const Build *build, GError **error)
{
    g_autofree char *fingerprint = build_fingerprint(build);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, fingerprint, -1);
    g_autofree char *image = g_strconcat("localhost/envgen-run:", digest, NULL);
    return engine_has_image(build->provision->engine, image) ||
                   build_last_stage_as(build, image, error)
               ? g_steal_pointer(&image)
               : NULL;
}

static char *place_kit(const char *here, const char *output, const char *name, GError **error)
{
    if (!file_make_folder(output, error))
        return NULL;
    g_autofree char *inside = file_is_same(here, output) ? g_strdup("") : path_inside(here, output);
    g_autofree char *kit = g_strconcat(name, ".kit", NULL);
    return inside ? g_build_filename(here, inside, kit, NULL)
                  : FAIL_NULL(error, ERROR_INPUT,
                              "the command sees only the working folder; put -o inside that");
}

/* The folder keeps its path, so that those in compile_commands.json and in symbols hold here. */
gboolean workbench_run(const Plan *plan, const char *const *words, const char *output,
                       ProvisionSettings settings, int jobs, GError **error)
{
    g_autofree char *here = working_folder_to_mount(error);
    g_autofree char *kit = here ? place_kit(here, output, plan->name, error) : NULL;
    if (!kit)
        return FALSE;
    g_autoptr(Plan) part = plan_workbench(plan->stack, here);
    g_autoptr(Provision) provision = provide(plan, part, settings, output, error);
    g_autofree char *log = g_strdup_printf("%s/%s.shell.log", output, plan->name);
    g_autoptr(Build) build =
        provision ? build_new(provision, (BuildSettings){.jobs = jobs, .log_path = log}, error)
                  : NULL;
    g_autofree char *image = build ? provide_image(build, error) : NULL;
    if (!image)
        return FALSE;

    g_autofree char *script = render_output_path(WORKBENCH, "enter");
    g_autofree const char **command = words_join(WORDS(script, kit), words, NULL);
    const Engine *engine = provision->engine;
    return engine->attach(engine, &(AttachedCommand){image, command, here, here}, error);
}
