/* The calls of an engine that build a stage, and what each kind of builder needs in them. */
#include "provision/stages.h"

#include "base/files.h"
#include "engine/build.h"
#include "engine/temporary.h"
#include "graph/step-script.h"
#include "input/ignored.h"
#include "render/dockerfile.h"
#include "render/write-folder.h"
#include "render/write-tar.h"

typedef struct {
    const Build *build;
    const char *context;
    GPtrArray *steps; /* those with a stage that the target takes, in order */
    gboolean legacy;
    gboolean buildkit;
    gboolean caches_as_images; /* BuildKit without the containerd store exports nothing else */
} Builder;

G_GNUC_PRINTF(2, 3) static void add_argument(GStrvBuilder *arguments, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *argument = g_strdup_vprintf(format, values);
    va_end(values);
    g_strv_builder_add(arguments, argument);
}

/* For a build that downloads by itself. */
static void add_network(GStrvBuilder *arguments, const Provision *provision)
{
    if (provision->settings.network)
        add_argument(arguments, "--network=%s", provision->settings.network);
    if (*provision->site->mirrors)
        add_argument(arguments, "--build-arg=MIRROR=%s", *provision->site->mirrors);
    if (*provision->site->security_mirrors)
        add_argument(arguments, "--build-arg=SECURITY_MIRROR=%s",
                     *provision->site->security_mirrors);
    /* Named without a value, these come from the environment, and so stay off the command line. */
    for (const char *const *proxy = WORDS("http_proxy", "https_proxy", "no_proxy"); *proxy;
         proxy++) {
        if (g_getenv(*proxy))
            add_argument(arguments, "--build-arg=%s", *proxy);
    }
}

/* The name in REPOSITORY of the image of a stage. The caller frees it. */
static char *name_stage(const Build *build, const char *repository, const char *stage)
{
    g_autofree char *image = render_image_name(build->provision->plan);
    return g_strdup_printf("%s:%.60s.%.60s", repository, stage, strchr(image, ':') + 1);
}

static void add_cache(GStrvBuilder *arguments, const Builder *builder, CacheUse use,
                      const char *repository)
{
    if (!repository)
        return;
    if (!builder->caches_as_images) {
        g_autofree char *cache =
            builder->buildkit
                ? render_buildkit_cache(builder->build->provision->plan, repository, use)
                : g_strdup(repository);
        add_argument(arguments, "--cache-%s=%s", use == CACHE_FROM ? "from" : "to", cache);
    } else if (use == CACHE_TO) {
        add_argument(arguments, "--build-arg=BUILDKIT_INLINE_CACHE=1");
    } else {
        g_autofree char *image = render_image_name(builder->build->provision->plan);
        add_argument(arguments, "--cache-from=%s%s", repository, strchr(image, ':'));
        EACH (const Step, step, builder->steps) {
            g_autofree char *stage = name_stage(builder->build, repository, step->name);
            add_argument(arguments, "--cache-from=%s", stage);
        }
    }
}

/* Without TAGS, the stage only enters BuildKit's cache. */
static gboolean call(const Builder *builder, const char *target, const char *const *tags,
                     GError **error)
{
    const Build *build = builder->build;
    const BuildSettings *settings = &build->settings;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    if (target)
        add_argument(arguments, "--target=%s", target);
    if (!tags)
        add_argument(arguments, "--output=type=cacheonly");
    for (; tags && *tags; tags++)
        add_argument(arguments, "--tag=%s", *tags);
    add_argument(arguments, "--build-arg=BASE=%s", build->provision->base);
    add_cache(arguments, builder, CACHE_FROM, settings->cache_from);
    add_cache(arguments, builder, CACHE_TO, settings->cache_to);
    if (!build->supplies)
        add_network(arguments, build->provision);
    else if (!build_has_network(build))
        add_argument(arguments, "--network=none");
    /* Each builder gets the job count in a way that it keeps out of the cache key. */
    if (settings->jobs && builder->legacy)
        add_argument(arguments, "--add-host=envgen-jobs-%d:127.0.0.1", settings->jobs);
    else if (settings->jobs)
        add_argument(arguments, "--build-arg=FTP_PROXY=envgen-jobs-%d", settings->jobs);
    g_auto(GStrv) words = g_strv_builder_end(arguments);
    return watch_build(build->provision->engine, builder->context, (const char *const *)words,
                       settings->log_path, settings->times, error);
}

static gboolean push(const Builder *builder, const Step *step, GError **error)
{
    const Build *build = builder->build;
    g_autofree char *image = name_stage(build, build->settings.cache_to, step->name);
    if (!call(builder, step->name, WORDS(image), error))
        return FALSE;
    gboolean pushed = process_run(WORDS("docker", "push", "--quiet", image), error);
    temporary_remove(build->provision->engine, TEMPORARY_TAG, image);
    return pushed;
}

/* A step that runs a recipe has its NAME. A replay knows nothing of a step but its script. */
static gboolean counts_jobs(const Step *step)
{
    g_autoptr(GBytes) script = step_script(step);
    return g_strstr_len(bytes_text(script), (gssize)g_bytes_get_size(script), "\nNAME=") != NULL;
}

/* BuildKit runs stages side by side, so a count of jobs holds only if those that compile are asked
 * for in turn. And an image holds the cache of its own stage alone. */
static gboolean build_in_turn(const Builder *builder, GError **error)
{
    const Build *build = builder->build;
    EACH (Step, step, builder->steps) {
        if (!g_hash_table_add(build->stages_done, step))
            continue;
        if (builder->caches_as_images && build->settings.cache_to) {
            if (!push(builder, step, error))
                return FALSE;
        } else if (build->settings.jobs && counts_jobs(step) &&
                   !call(builder, step->name, NULL, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static GPtrArray *list_steps(const Build *build, const char *target)
{
    const GPtrArray *all = build->provision->plan->steps;
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    GPtrArray *steps = g_ptr_array_new();
    for (unsigned i = all->len; i-- > 0;) {
        Step *step = all->pdata[i];
        gboolean is_target = target ? g_str_equal(step->name, target) : i == all->len - 1;
        if ((!is_target && !g_hash_table_contains(needed, step)) ||
            (build->supplies && step->download))
            continue;
        g_ptr_array_insert(steps, 0, step);
        EACH (Step, need, step->needs)
            g_hash_table_add(needed, need);
    }
    return steps;
}

/* In the form that engine_build() takes. */
static gboolean write_context(const Build *build, const char *path, GError **error)
{
    if (!build->provision->engine->has_buildkit)
        return write_folder(path, build->context, NULL, error);
    g_autoptr(TarWriter) tar = tar_writer_for_path(path, error);
    return tar && write_tar_files(tar, build->context, error) && tar_finish(tar, error);
}

/* Has the engine build the stage TARGET, or with NULL the last one, as the image TAG. */
static gboolean stages_build(const Build *build, const char *target, const char *tag,
                             GError **error)
{
    g_autoptr(ScratchFolder) scratch = scratch_folder_new(g_get_tmp_dir(), error);
    g_autofree char *context = scratch ? g_build_filename(scratch, "context", NULL) : NULL;
    if (!context || !write_context(build, context, error))
        return FALSE;

    const Engine *engine = build->provision->engine;
    const BuildSettings *settings = &build->settings;
    gboolean caches = settings->cache_from || settings->cache_to;
    g_autoptr(GPtrArray) steps = list_steps(build, target);
    Builder builder = {.build = build, .context = context, .steps = steps};
    builder.legacy = engine_uses_legacy_builder(engine);
    builder.buildkit = engine->has_buildkit && !builder.legacy;
    builder.caches_as_images = caches && builder.buildkit && !engine_has_containerd_store(engine);

    /* A second name keeps the image, which is the cache, when TAG goes. */
    g_autofree char *lasting = target ? name_stage(build, "localhost/envgen-stage", target)
                                      : render_image_name(build->provision->plan);
    return (!builder.buildkit || build_in_turn(&builder, error)) &&
           call(&builder, target, WORDS(lasting, tag), error);
}

char *build_image(const Build *build, const char *target, GError **error)
{
    char *image = temporary_name(build->provision->engine, TEMPORARY_TAG);
    g_ptr_array_add(build->tags, image);
    if (stages_build(build, target, image, error))
        return g_strdup(image);
    if (!process_caught_signal())
        ignored_explain(build->provision->plan->inputs, error);
    return NULL;
}

gboolean build_run(const Build *build, const char *target, const char *const *paths,
                   const char *folder, GError **error)
{
    const Engine *engine = build->provision->engine;
    g_autofree char *image = build_image(build, target, error);
    return image && engine->copy_out(engine, image, paths, folder, error);
}

gboolean build_last_stage_as(const Build *build, const char *name, GError **error)
{
    const GPtrArray *steps = build->provision->plan->steps;
    const Step *last = steps->pdata[steps->len - 1];
    g_autofree char *image =
        build_start(build, error) ? build_image(build, last->name, error) : NULL;
    return image && engine_tag(build->provision->engine, image, name, error);
}

char *build_board_files(Provision *provision, const char *scratch, GError **error)
{
    const GPtrArray *steps = provision->plan->steps;
    const Step *last = steps->pdata[steps->len - 1];
    g_autofree char *name = g_strconcat(last->name, ".tar", NULL);
    g_autofree char *path = render_output_path(last->name, name);
    g_autofree char *log = file_in_cache("", BOARD_LOG);

    g_autoptr(Build) build = build_new(provision, (BuildSettings){.log_path = log}, error);
    if (!build || !build_start(build, error) ||
        !build_run(build, last->name, WORDS(path), scratch, error))
        return NULL;
    return g_build_filename(scratch, name, NULL);
}
