#include "engine/engine.h"

#include "base/error.h"
#include "base/files.h"
#include "engine/attached.h"
#include "engine/containers.h"

#define DOCKER_DIGESTS "{{if not (index .Config.Labels \"org.envgen\")}}{{.RepoDigests}}{{end}}"

/* Buildah comes before podman, which answers even where its runtime cannot start a container. */
static const Engine engines[] = {
    {
        .name = "docker",
        .build = WORDS("docker", "build", "--force-rm"),
        .import =
            WORDS("docker", "import", "--change=LABEL org.envgen=1", "--change=CMD [\"bash\"]"),
        .inspect = WORDS("docker", "image", "inspect"),
        .id_format = "{{.Id}}",
        .digest_format = DOCKER_DIGESTS,
        .storage_format = "{{.DockerRootDir}}",
        .has_buildkit = TRUE,
        .cuts_network = TRUE,
        .copy_out = container_copy_out,
        .export_files = container_export,
        .run = container_run,
        .attach = docker_attach,
    },
    {
        .name = "buildah",
        .build = WORDS("buildah", "build", "--force-rm", "--layers", "--pull-never",
                       "--isolation=chroot"),
        .inspect = WORDS("buildah", "inspect", "--type=image"),
        .id_format = "{{.FromImageID}}",
        .digest_format =
            "{{if not (index .OCIv1.Config.Labels \"org.envgen\")}}{{.FromImageDigest}}{{end}}",
        .storage_format = "{{.store.GraphRoot}}",
        .copy_out = buildah_copy_out,
        .export_files = buildah_export,
        .run = buildah_run,
        .attach = buildah_attach,
    },
    {
        .name = "podman",
        .build = WORDS("podman", "build", "--force-rm", "--layers", "--pull-never"),
        .inspect = WORDS("podman", "image", "inspect"),
        .id_format = "{{.Id}}",
        .digest_format = DOCKER_DIGESTS,
        .storage_format = "{{.Store.GraphRoot}}",
        .cuts_network = TRUE,
        .copy_out = container_copy_out,
        .export_files = container_export,
        .run = container_run,
        .attach = podman_attach,
    },
};

const Engine *engine_find(const char *name, GError **error)
{
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(engines); i++) {
        if (name && !g_str_equal(name, engines[i].name))
            continue;
        g_autoptr(GError) reason = NULL;
        if (process_run(WORDS(engines[i].name, "info"), &reason))
            return &engines[i];
        g_string_append_printf(reasons, "\n  %.*s", (int)strcspn(reason->message, "\n"),
                               reason->message);
    }

    if (reasons->len)
        g_set_error(error, ENVGEN_ERROR, ERROR_MACHINE,
                    "no container engine works; start Docker, or install buildah, which needs no "
                    "daemon%s",
                    reasons->str);
    else
        g_set_error(error, ENVGEN_ERROR, ERROR_INPUT,
                    "unknown engine '%s'; use docker, podman or buildah", name);
    return NULL;
}

/* Docker's help is that of the builder which its version, plugins and settings select. */
gboolean engine_uses_legacy_builder(const Engine *engine)
{
    g_autofree char *help = process_output(WORDS(engine->name, "build", "--help"), NULL);
    return help && !strstr(help, "--secret");
}

char *engine_local_storage(const Engine *engine)
{
    g_autofree char *folder =
        process_output(WORDS(engine->name, "info", "--format", engine->storage_format), NULL);
    const char *host = engine->has_buildkit ? g_getenv("DOCKER_HOST") : NULL;
    gboolean is_remote = host && *host && !g_str_has_prefix(host, "unix:");
    return folder && !is_remote && file_is_folder(folder) ? g_steal_pointer(&folder) : NULL;
}

static GStrv join_words(const char *const *first, const char *const *second, const char *last)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)first);
    g_strv_builder_addv(words, (const char **)second);
    g_strv_builder_add(words, last);
    return g_strv_builder_end(words);
}

static char *inspect(const Engine *engine, const char *format, const char *image)
{
    g_auto(GStrv) argv = join_words(engine->inspect, WORDS("--format", format, "--"), image);
    return process_output((const char *const *)argv, NULL);
}

char *engine_image_id(const Engine *engine, const char *image)
{
    return inspect(engine, engine->id_format, image);
}

char *engine_image_digest(const Engine *engine, const char *image)
{
    g_autofree char *digests = inspect(engine, engine->digest_format, image);
    const char *first = digests ? strstr(digests, "sha256:") : NULL;
    return first ? g_strndup(first, strcspn(first, " ]")) : NULL;
}

gboolean engine_has_image(const Engine *engine, const char *image)
{
    g_autofree char *id = engine_image_id(engine, image);
    return id != NULL;
}

gboolean engine_pull(const Engine *engine, const char *image, GError **error)
{
    return process_run(WORDS(engine->name, "pull", "--quiet", image), error);
}

gboolean engine_import(const Engine *engine, const char *tar, const char *name, GError **error)
{
    g_auto(GStrv) argv = join_words(engine->import, WORDS(tar), name);
    return process_run((const char *const *)argv, error);
}

gboolean engine_tag(const Engine *engine, const char *image, const char *name, GError **error)
{
    return process_run(WORDS(engine->name, "tag", image, name), error);
}

gboolean engine_build(const Engine *engine, const char *context, const char *const *arguments,
                      LineHandler handle, gpointer data, GError **error)
{
    g_auto(GStrv) argv = join_words(engine->build, arguments, context);
    return process_stream((const char *const *)argv, handle, data, error);
}
