/* A program runs in an image of the board alone. A script cannot: the board may have no shell, and
 * QEMU starts no second program. So it runs in a step of a build, beside the emulated board. */
#include "target/qemu.h"

#include "base/error.h"
#include "engine/find.h"
#include "engine/import.h"
#include "fs/sha256.h"
#include "input/digest.h"
#include "planner/emulator-steps.h"
#include "planner/filesystem-steps.h"
#include "planner/planner.h"
#include "planner/retest.h"
#include "provision/board-files.h"
#include "render/dockerfile.h"
#include "target/qemu-program.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    Target target;
    const Trial *trial;
    const Artifact *artifact; /* NULL until it is pushed */
    char *tarball;            /* the engine reads files by name, so it gets a private copy */
} Qemu;

static gboolean add_text(Sha256 *sum, const char *text)
{
    if (text)
        sha256_add(sum, text, strlen(text) + 1);
    return text != NULL;
}

/* It is named after all that goes into it, so a second run has nothing to solve or build. */
static char *name_image(const Qemu *qemu, const Plan *plan, GError **error)
{
    const Trial *trial = qemu->trial;
    g_autoptr(Sha256) sum = sha256_new();
    add_text(sum, qemu->artifact->sha256);
    g_autofree char *dockerfile = render_dockerfile(plan, (Sources){0}, error);
    if (!add_text(sum, dockerfile))
        return NULL;
    EACH (const Input, input, plan->inputs) {
        g_autofree char *digest = input->unlocked ? g_strdup("") : input_digest(input, error);
        if (!add_text(sum, digest))
            return NULL;
    }
    if (trial->settings.lock) {
        g_autoptr(GBytes) lock = file_map(trial->settings.lock, error);
        if (!lock)
            return NULL;
        sha256_add(sum, bytes_text(lock), g_bytes_get_size(lock));
    }
    g_autofree char *digest = sha256_finish(sum);
    return g_strconcat("localhost/envgen-run:", digest, NULL);
}

/* The image is the board: its root filesystem with QEMU and the artifact, and nothing else. */
static char *provide_image(const Qemu *qemu, const Engine *engine, GError **error)
{
    const Trial *trial = qemu->trial;
    g_autoptr(Plan) plan =
        plan_board(trial->stack, (BoardRequest){.goal = GOAL_RUN, .tarball = qemu->tarball});
    g_autofree char *image = name_image(qemu, plan, error);
    if (!image || engine_has_image(engine, image))
        return g_steal_pointer(&image);

    g_autofree char *files = board_files_fetch(plan, trial->settings, trial->scratch, error);
    g_autofree char *archive = g_build_filename(trial->scratch, "image", IMPORTED_ARCHIVE, NULL);
    g_autofree char *folder = g_path_get_dirname(archive);
    return files && file_make_folder(folder, error) && file_move(files, archive, error) &&
                   import_archive(engine, folder, image, error)
               ? g_steal_pointer(&image)
               : NULL;
}

static char *working_folder(GError **error)
{
    g_autofree char *here = realpath(".", NULL);
    if (!here)
        g_set_error(error, ENVGEN_ERROR, ERROR_INPUT, "cannot find the working folder: %s",
                    g_strerror(errno));
    else if (strchr(here, ':') || !g_utf8_validate(here, -1, NULL))
        g_set_error(
            error, ENVGEN_ERROR, ERROR_INPUT,
            "an engine cannot mount %s; work in a folder whose path is UTF-8 and has no colon",
            here);
    else
        return g_steal_pointer(&here);
    return NULL;
}

static gboolean run_program(const Qemu *qemu, const char *const *words, GError **error)
{
    const Board *board = &qemu->trial->stack->profile->board;
    if (!board->os->has_rootfs)
        return FAIL(error, ERROR_INPUT, "run takes a board's root filesystem, and %s has none here",
                    board->os->title);
    g_autofree char *here = working_folder(error);
    if (!here)
        return FALSE;
    g_auto(GStrv) program = program_command(*words, here, qemu->artifact, board, error);
    const Engine *engine = program ? engine_find(qemu->trial->settings.engine, error) : NULL;
    g_autofree char *image = engine ? provide_image(qemu, engine, error) : NULL;
    if (!image)
        return FALSE;

    g_auto(GStrv) options = emulator_options(board);
    g_autofree const char **command =
        words_join(WORDS(RUN_QEMU), options, program, words + 1, NULL);
    AttachedCommand attached = {image, command, here, RUN_WORK};
    return engine->attach(engine, &attached, error);
}

static gboolean run_script(const Qemu *qemu, const char *const *words, const char *output,
                           GError **error)
{
    const Trial *trial = qemu->trial;
    g_autofree char *occasion = g_uuid_string_random();
    g_autoptr(Plan) plan =
        plan_board(trial->stack, (BoardRequest){GOAL_RETEST, qemu->tarball, words, occasion});
    g_autofree char *result = board_files_fetch(plan, trial->settings, trial->scratch, error);
    g_autoptr(Tree) tree = result ? tree_open(result, error) : NULL;
    g_autoptr(GBytes) status = tree ? tree_read(tree, "status", error) : NULL;
    g_autoptr(GBytes) text = status ? tree_read(tree, "output", error) : NULL;
    if (!text || !file_write(output, bytes_text(text), g_bytes_get_size(text), 0600, error))
        return FALSE;

    g_autofree char *digits = g_strndup(bytes_text(status), g_bytes_get_size(status));
    int code = (int)g_ascii_strtoull(digits, NULL, 10);
    if (code)
        g_set_error(error, PROCESS_EXIT, code, "%s exited with %d", *words, code);
    return !code;
}

static gboolean qemu_push(Target *target, const Artifact *artifact, GError **error)
{
    Qemu *qemu = (Qemu *)target;
    qemu->artifact = artifact;
    return file_write(qemu->tarball, bytes_text(artifact->bytes), g_bytes_get_size(artifact->bytes),
                      0600, error);
}

static gboolean qemu_exec(Target *target, const char *const *words, const char *output,
                          GError **error)
{
    const Qemu *qemu = (Qemu *)target;
    return output ? run_script(qemu, words, output, error) : run_program(qemu, words, error);
}

static void qemu_free(Target *target)
{
    Qemu *qemu = (Qemu *)target;
    g_free(qemu->tarball);
    g_free(target->cpu);
    g_free(target->rootfs);
    g_free(qemu);
}

Target *qemu_target_new(const Trial *trial)
{
    const Profile *profile = trial->stack->profile;
    const Os *os = profile->board.os;
    Qemu *qemu = g_new0(Qemu, 1);
    qemu->trial = trial;
    qemu->tarball = g_build_filename(trial->scratch, "pushed.tar.gz", NULL);
    qemu->target = (Target){os->emulator,
                            emulator_cpu(&profile->board),
                            filesystem_describe_rootfs(profile),
                            os->limits,
                            qemu_push,
                            qemu_exec,
                            qemu_free};
    return &qemu->target;
}
