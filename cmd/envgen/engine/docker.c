/* Docker and podman, which share their commands. */
#include "base/files.h"
#include "engine/temporary.h"
#include "fs/tar-reader.h"

#include <unistd.h>

#define DIGESTS "{{if not (index .Config.Labels \"org.envgen\")}}{{.RepoDigests}}{{end}}"

static gboolean create(const Container *container, const char *image, GError **error)
{
    return process_run(WORDS(container->engine->name, "create", "--name", container->name,
                             "--label=org.envgen=1", image, "none"),
                       error);
}

static gboolean copy_out(const Engine *engine, const char *image, const char *const *paths,
                         const char *folder, GError **error)
{
    g_autoptr(ScratchFolder) scratch = scratch_folder_new(folder, error);
    if (!scratch)
        return FALSE;
    g_autofree char *tar = g_build_filename(scratch, "copy.tar", NULL);
    g_auto(Container) container = container_reserve(engine);
    gboolean copied = create(&container, image, error);
    for (const char *const *path = paths; copied && *path; path++) {
        g_autofree char *source = g_strconcat(container.name, ":", *path, NULL);
        copied = process_save(WORDS(engine->name, "cp", source, "-"), NULL, tar, error) &&
                 unpack_archive(tar, folder, error);
    }
    return copied;
}

static gboolean export_files(const Engine *engine, const char *image, const char *path,
                             GError **error)
{
    g_auto(Container) container = container_reserve(engine);
    return create(&container, image, error) &&
           process_save(WORDS(engine->name, "export", container.name), NULL, path, error);
}

/* A signal ends the client, and is not passed to a shell that would ignore it as process 1. */
static char *run(const Engine *engine, const char *image, const char *network, const char *command,
                 const char *input, GError **error)
{
    g_auto(Container) container = container_reserve(engine);
    g_autofree const char **argv = words_join(
        WORDS(engine->name, "run", "--name", container.name, "--interactive", "--sig-proxy=false",
              "--label=org.envgen=1", "--log-driver=none", "--user=0", "--entrypoint=sh"),
        network ? WORDS("--network", network) : WORDS(NULL), WORDS(image, "-c", command), NULL);
    return process_filter(argv, input, error);
}

/* Without --init the program would be process 1, which no signal of its own can end. Root keeps the
 * one capability with which it writes in other people's folders. */
static gboolean attach_as(const char *const *user, const Engine *engine,
                          const AttachedCommand *command, GError **error)
{
    const char *const *confined =
        WORDS("--cap-drop=ALL", "--cap-add=DAC_OVERRIDE", "--security-opt=no-new-privileges",
              "--security-opt=label=disable");
    g_auto(Container) container = container_reserve(engine);
    g_auto(GStrv) flags = attached_flags(command, "--workdir");
    g_autofree const char **argv = words_join(
        WORDS(engine->name, "run", "--name", container.name, "--interactive", "--init",
              "--sig-proxy=false", "--stop-timeout=0", "--pull=never", "--label=org.envgen=1",
              "--log-driver=none", "--network=none", "--ulimit=core=0"),
        command->folder ? confined : WORDS(ALLOW_CHROOT), command->folder ? user : WORDS(ROOT_USER),
        flags, WORDS(command->image), command->words, NULL);
    return process_attach(argv, error);
}

/* The flags for this process's user and groups. */
static GStrv own_user(void)
{
    int count = MAX(getgroups(0, NULL), 0);
    g_autofree gid_t *groups = g_new(gid_t, count);
    count = MIN(count, getgroups(count, groups));
    g_autoptr(GString) flags = g_string_new(NULL);
    g_string_printf(flags, "--user=%u:%u", getuid(), getgid());
    for (int i = 0; i < count; i++)
        g_string_append_printf(flags, " --group-add=%u", groups[i]);
    return g_strsplit(flags->str, " ", -1);
}

static gboolean podman_attach(const Engine *engine, const AttachedCommand *command, GError **error)
{
    return attach_as(WORDS(ROOT_USER), engine, command, error);
}

static gboolean docker_attach(const Engine *engine, const AttachedCommand *command, GError **error)
{
    g_autofree char *security =
        process_output(WORDS("docker", "info", "--format={{.SecurityOptions}}"), error);
    if (!security)
        return FALSE;
    g_auto(GStrv) own = own_user();
    return attach_as(strstr(security, "rootless") ? WORDS(ROOT_USER) : (const char *const *)own,
                     engine, command, error);
}

const Engine docker_engine = {
    .name = "docker",
    .build = WORDS("docker", "build", "--force-rm"),
    .import = WORDS("docker", "import", "--change=LABEL org.envgen=1", "--change=CMD [\"bash\"]"),
    .inspect = WORDS("docker", "image", "inspect"),
    .id_format = "{{.Id}}",
    .digest_format = DIGESTS,
    .storage_format = "{{.DockerRootDir}}",
    .architecture_format = "{{.Architecture}}",
    .has_buildkit = TRUE,
    .cuts_network = TRUE,
    .copy_out = copy_out,
    .export_files = export_files,
    .run = run,
    .attach = docker_attach,
};

const Engine podman_engine = {
    .name = "podman",
    .build = WORDS("podman", "build", "--force-rm", "--layers", "--pull-never", ALLOW_CHROOT),
    .inspect = WORDS("podman", "image", "inspect"),
    .id_format = "{{.Id}}",
    .digest_format = DIGESTS,
    .storage_format = "{{.Store.GraphRoot}}",
    .architecture_format = "{{.Host.Arch}}",
    .cuts_network = TRUE,
    .copy_out = copy_out,
    .export_files = export_files,
    .run = run,
    .attach = podman_attach,
};
