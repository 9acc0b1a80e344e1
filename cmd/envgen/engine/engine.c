#include "engine/engine.h"

#include "base/error.h"
#include "base/files.h"

static gboolean copy_from_container(const Engine *engine, const char *image,
                                    const char *const *paths, const char *folder, GError **error)
{
    /* Named beforehand, so that it can be removed even if its creation is interrupted. */
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *container = g_strconcat("envgen-", unique, NULL);
    gboolean copied = process_run(WORDS(engine->name, "create", "--name", container, image), error);
    for (const char *const *path = paths; copied && *path; path++) {
        g_autofree char *source = g_strconcat(container, ":", *path, NULL);
        copied = process_run(WORDS(engine->name, "cp", source, folder), error);
    }
    process_tidy(WORDS(engine->name, "rm", "--force", container));
    return copied;
}

/* Buildah can mount an image only inside its own user namespace, but it can build into a folder. */
static gboolean copy_by_building(const Engine *engine, const char *image, const char *const *paths,
                                 const char *folder, GError **error)
{
    g_autoptr(ScratchFolder) context = scratch_folder_new(g_get_tmp_dir(), error);
    if (!context)
        return FALSE;
    g_autofree char *path = g_build_filename(context, "Dockerfile", NULL);
    g_autofree char *sources = g_strjoinv(" ", (char **)paths);
    g_autofree char *text = g_strdup_printf("FROM scratch\nCOPY --from=%s %s /\n", image, sources);
    g_autofree char *output = g_strconcat("--output=", folder, NULL);
    return file_write(path, text, strlen(text), 0666, error) &&
           process_run(WORDS(engine->name, "build", "--isolation=chroot", output, context), error);
}

/* Buildah comes before podman, which answers even where its runtime cannot start a container. */
static const Engine engines[] = {
    {"docker", WORDS("docker", "build", "--force-rm"),
     WORDS("docker", "image", "inspect", "--format={{.Id}}"), copy_from_container},
    {"buildah", WORDS("buildah", "build", "--force-rm", "--layers", "--isolation=chroot"),
     WORDS("buildah", "inspect", "--type=image", "--format={{.FromImageID}}"), copy_by_building},
    {"podman", WORDS("podman", "build", "--force-rm", "--layers"),
     WORDS("podman", "image", "inspect", "--format={{.Id}}"), copy_from_container},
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

static GStrv join_words(const char *const *first, const char *const *second, const char *last)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)first);
    g_strv_builder_addv(words, (const char **)second);
    g_strv_builder_add(words, last);
    return g_strv_builder_end(words);
}

char *engine_image_id(const Engine *engine, const char *image)
{
    g_auto(GStrv) argv = join_words(engine->image_id, WORDS("--"), image);
    return process_output((const char *const *)argv, NULL);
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
