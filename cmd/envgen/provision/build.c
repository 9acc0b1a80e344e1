#include "provision/build.h"

#include "base/error.h"
#include "base/files.h"
#include "engine/import.h"
#include "engine/watch.h"
#include "provision/fetch.h"
#include "render/dockerfile.h"

static gboolean name_images(Build *build, GError **error)
{
    EACH (Input, input, build->provision->plan->inputs) {
        char *name = import_name_for(input, error);
        if (!name)
            return FALSE;
        g_hash_table_insert(build->images, input, name);
    }
    if (!build->provision->lock->platform)
        return TRUE;
    build->supplies = supplies_list(build->provision, error);
    if (!build->supplies)
        return FALSE;
    EACH (const Supply, supply, build->supplies)
        g_hash_table_insert(build->images, (gpointer)supply->step,
                            g_strdup_printf("localhost/envgen-download:%.60s-%s",
                                            supply->step->name, supply->digest));
    return TRUE;
}

static gboolean check_cache(const Build *build, GError **error)
{
    return !(build->settings.cache_from || build->settings.cache_to) ||
           !engine_uses_legacy_builder(build->provision->engine) ||
           FAIL(error, ERROR_MACHINE,
                "Docker's legacy builder keeps no steps in a registry; install "
                "its buildx plugin, or add --engine buildah");
}

Build *build_new(Provision *provision, BuildSettings settings, GError **error)
{
    g_autoptr(Build) build = g_new0(Build, 1);
    build->provision = provision;
    build->settings = settings;
    build->images = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!provision_base(provision, error) || !check_cache(build, error) ||
        !name_images(build, error))
        return NULL;
    Sources sources = {build->supplies != NULL, build->images};
    build->dockerfile = render_dockerfile(provision->plan, sources, error);
    return build->dockerfile ? g_steal_pointer(&build) : NULL;
}

void build_free(Build *build)
{
    g_clear_pointer(&build->supplies, g_ptr_array_unref);
    g_hash_table_unref(build->images);
    g_free(build->dockerfile);
    g_free(build);
}

gboolean build_has_network(const Build *build)
{
    return !build->supplies || !build->provision->engine->cuts_network;
}

char *build_fingerprint(const Build *build)
{
    const Provision *provision = build->provision;
    return g_strjoin("\n", build->dockerfile, provision->engine->name, provision->base_id, NULL);
}

static gboolean import_supply(const Build *build, const Supply *supply, GError **error)
{
    g_autoptr(ScratchFolder) folder = scratch_folder_for_large_files(error);
    g_autofree char *path = folder ? g_build_filename(folder, IMPORTED_ARCHIVE, NULL) : NULL;
    g_autoptr(TarWriter) tar = path ? tar_writer_for_path(path, error) : NULL;
    return tar && supply_write(supply, TRUE, tar, error) && tar_finish(tar, error) &&
           import_archive(build->provision->engine, folder,
                          g_hash_table_lookup(build->images, supply->step), error);
}

/* What the engine has already need not be in the store. */
static gboolean give_supplies(const Build *build, GError **error)
{
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    EACH (Supply, supply, build->supplies) {
        if (!engine_has_image(build->provision->engine,
                              g_hash_table_lookup(build->images, supply->step)))
            g_ptr_array_add(lacking, supply);
    }
    if (!fetch_supplies(build->provision, lacking, error))
        return FALSE;
    EACH (const Supply, supply, lacking) {
        if (!import_supply(build, supply, error))
            return FALSE;
    }
    return TRUE;
}

gboolean build_start(const Build *build, GError **error)
{
    if (build->supplies && !give_supplies(build, error))
        return FALSE;
    EACH (const Input, input, build->provision->plan->inputs) {
        if (!import_input(build->provision->engine, input,
                          g_hash_table_lookup(build->images, input), error))
            return FALSE;
    }
    return file_write(build->settings.log_path, "", 0, 0666, error);
}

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
    /* Named without a value, these come from the environment, and so stay off the command line. */
    for (const char *const *proxy = WORDS("http_proxy", "https_proxy", "no_proxy"); *proxy;
         proxy++) {
        if (g_getenv(*proxy))
            add_argument(arguments, "--build-arg=%s", *proxy);
    }
}

static void add_cache(GStrvBuilder *arguments, const Build *build, CacheUse use,
                      const char *repository)
{
    if (!repository)
        return;
    g_autofree char *cache = build->provision->engine->has_buildkit
                                 ? render_buildkit_cache(build->provision->plan, repository, use)
                                 : g_strdup(repository);
    add_argument(arguments, "--cache-%s=%s", use == CACHE_FROM ? "from" : "to", cache);
}

static GStrv build_arguments(const Build *build, const char *target, const char *id_path)
{
    const Provision *provision = build->provision;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *tag = render_image_name(provision->plan);
    if (target)
        add_argument(arguments, "--target=%s", target);
    else
        add_argument(arguments, "--tag=%s", tag);
    add_argument(arguments, "--iidfile=%s", id_path);
    add_argument(arguments, "--build-arg=BASE=%s", provision->base);
    if (build->settings.no_cache)
        add_argument(arguments, "--no-cache");
    add_cache(arguments, build, CACHE_FROM, build->settings.cache_from);
    add_cache(arguments, build, CACHE_TO, build->settings.cache_to);
    if (!build->supplies)
        add_network(arguments, provision);
    else if (!build_has_network(build))
        add_argument(arguments, "--network=none");
    /* Each builder gets the job count in a way that it keeps out of the cache key. */
    if (build->settings.jobs && engine_uses_legacy_builder(provision->engine))
        add_argument(arguments, "--add-host=envgen-jobs-%d:127.0.0.1", build->settings.jobs);
    else if (build->settings.jobs)
        add_argument(arguments, "--build-arg=FTP_PROXY=envgen-jobs-%d", build->settings.jobs);
    return g_strv_builder_end(arguments);
}

char *build_image(const Build *build, const char *target, GError **error)
{
    g_autoptr(ScratchFolder) context = scratch_folder_new(g_get_tmp_dir(), error);
    if (!context)
        return NULL;
    g_autofree char *path = g_build_filename(context, "Dockerfile", NULL);
    g_autofree char *id_path = g_build_filename(context, "image-id", NULL);
    g_auto(GStrv) arguments = build_arguments(build, target, id_path);
    char *id = NULL;
    gboolean built = file_write(path, build->dockerfile, strlen(build->dockerfile), 0666, error) &&
                     watch_build(build->provision->engine, context, (const char *const *)arguments,
                                 build->settings.log_path, build->settings.times, error) &&
                     g_file_get_contents(id_path, &id, NULL, error);
    return built ? g_strstrip(id) : NULL;
}

gboolean build_run(const Build *build, const char *target, const char *const *paths,
                   const char *folder, GError **error)
{
    const Engine *engine = build->provision->engine;
    g_autofree char *id = build_image(build, target, error);
    return id && engine->copy_out(engine, id, paths, folder, error);
}
