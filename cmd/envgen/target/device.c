/* In envgen's folder on the device, each tarball has a folder of its name. What `run` starts works
 * in one that they share, which is never cleared. */
#include "target/device.h"

#include "base/process.h"
#include "device/delivery.h"
#include "fs/tar-reader.h"
#include "target/program.h"
#include "target/timings.h"

#define WORK ".work"

enum { LONGEST_CASES = 1 << 20, SELFTEST_SECONDS = 3600 };

typedef struct {
    Target target;
    Remote *remote;
    const Artifact *artifact; /* NULL, like the next two, until it is pushed */
    char *top;
    char *folder;
    char *watch; /* the script that gives a case its time */
} Device;

static gboolean device_push(Target *target, const Artifact *artifact, GError **error)
{
    Device *device = (Device *)target;
    if (*artifact->name == '.')
        return FAIL(error, ERROR_INPUT, "on a device, a tarball's name cannot start with a dot");
    g_autoptr(Delivery) delivery = delivery_new();
    if (!delivery_add_tree(delivery, artifact->tree, error) ||
        !(device->top = delivery_choose_top(delivery, device->remote, artifact->name, error)))
        return FALSE;
    device->artifact = artifact;
    device->folder = g_build_filename(device->top, artifact->name, NULL);
    return delivery_send(delivery, device->remote, device->folder, OTHERS_GO, error);
}

/* Each case has its own limit. This one is for the rest, and covers the cases that ask for more. */
static unsigned seconds_for_cases(const Artifact *artifact, unsigned repeats)
{
    g_autoptr(GBytes) cases = tree_read(artifact->tree, ARTIFACT_SHARE "smoke-cases.sh", NULL);
    g_autofree char *text = cases ? bytes_start(cases, LONGEST_CASES) : g_strdup("");
    guint64 seconds = SELFTEST_SECONDS;
    for (const char *at = text; (at = strstr(at, "\nwithin ")); at++)
        seconds += MIN(g_ascii_strtoull(at + strlen("\nwithin "), NULL, 10), G_MAXINT);
    return (unsigned)MIN(seconds * repeats, G_MAXINT);
}

/* The arguments of device/start.sh. The caller frees the array. */
static const char **in_folder(const Device *device, const char *folder, const char *const *first,
                              const char *const *rest)
{
    return words_join(WORDS(device->top, folder, device->watch), first, rest, NULL);
}

static gboolean run_script(const Device *device, const char *const *words, const char *output,
                           GError **error)
{
    int status = 0;
    g_autofree const char **arguments =
        in_folder(device, device->artifact->name, WORDS("sh"), words);
    RemoteCall call = {"start.sh", arguments, .status = &status,
                       .seconds = seconds_for_cases(device->artifact, 1)};
    g_autoptr(GBytes) text = remote_ask(device->remote, call, error);
    if (!text || !file_write(output, bytes_text(text), g_bytes_get_size(text), 0600, error))
        return FALSE;
    if (status)
        g_set_error(error, PROCESS_EXIT, status, "%s exited with %d", *words, status);
    return !status;
}

/* The user's program, and the files of the working folder that its arguments name. */
static gboolean send_own_files(const Device *device, const char *here, const Program *program,
                               const char *const *arguments, GError **error)
{
    g_autoptr(Delivery) delivery = delivery_new();
    if (program->is_own)
        delivery_add_file(delivery, program->path, program->content, TRUE);
    for (; *arguments; arguments++) {
        g_autofree char *inside = path_inside(here, *arguments);
        if (!inside || tar_points_outside(*arguments) ||
            !g_file_test(inside, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autofree char *path = g_canonicalize_filename(*arguments, "/");
        g_autoptr(GBytes) content = file_map(inside, error);
        if (!content)
            return FALSE;
        delivery_add_file(delivery, path + 1, content,
                          g_file_test(inside, G_FILE_TEST_IS_EXECUTABLE));
    }
    g_autofree char *work = g_build_filename(device->top, WORK, NULL);
    return delivery_send(delivery, device->remote, work, OTHERS_STAY, error);
}

static gboolean run_program(const Device *device, const char *const *words, GError **error)
{
    g_auto(Program) program = {0};
    g_autofree char *here = working_folder(error);
    if (!here || !program_find(*words, here, device->artifact, &program, error) ||
        !send_own_files(device, here, &program, words + 1, error))
        return FALSE;

    g_autofree char *artifact = g_strconcat("../", device->artifact->name, NULL);
    g_autofree char *libraries = g_strconcat(device->folder, "/lib", NULL);
    g_autofree char *setting = g_strconcat("LD_LIBRARY_PATH=", libraries, NULL);
    g_autofree char *loader = g_build_filename(artifact, program.loader, NULL);
    g_autofree char *path = g_build_filename(program.is_own ? "." : artifact, program.path, NULL);
    g_autofree const char **arguments =
        in_folder(device, WORK,
                  program.loader   ? WORDS(loader, "--library-path", libraries, path)
                  : program.is_own ? WORDS("env", setting, "sh", "-c", "exec \"$0\" \"$@\"", path)
                                   : WORDS(path),
                  words + 1);
    return remote_attach(device->remote, (RemoteCall){"start.sh", arguments, .seconds = 0}, error);
}

static gboolean device_exec(Target *target, const char *const *words, const char *output,
                            GError **error)
{
    const Device *device = (Device *)target;
    return output ? run_script(device, words, output, error) : run_program(device, words, error);
}

json_t *device_time_models(Target *target, GError **error)
{
    const Device *device = (Device *)target;
    g_autofree const char **arguments =
        in_folder(device, device->artifact->name,
                  WORDS("sh", "-c", file_template("device/timing.sh"), "timing.sh"),
                  WORDS(G_STRINGIFY(TIMING_ROUNDS)));
    RemoteCall call = {"start.sh", arguments,
                       .seconds = seconds_for_cases(device->artifact, 2 * TIMING_ROUNDS)};
    g_auto(GStrv) lines = remote_ask_lines(device->remote, call, error);
    return lines ? timings_read((const char *const *)lines) : NULL;
}

static void device_free(Target *target)
{
    Device *device = (Device *)target;
    g_free(device->watch);
    g_free(device->folder);
    g_free(device->top);
    g_free(target->cpu);
    g_free(target->rootfs);
    g_free(device);
}

Target *device_target_new(Remote *remote, const DeviceFacts *facts)
{
    Device *device = g_new0(Device, 1);
    device->remote = remote;
    device->watch = g_strconcat(file_template("device/watch.sh"),
                                "watched \"${SELFTEST_SECONDS:-300}\" \"$@\"\n", NULL);
    device->target = (Target){"",
                              g_strdup(facts->cpu ? facts->cpu->name : "CPU that envgen lacks"),
                              g_strdup(remote_name(remote)),
                              g_str_equal(facts->machine, "qemu") ? "It is a guest of QEMU." : "",
                              device_push,
                              device_exec,
                              device_free};
    return &device->target;
}
