/* A program runs in an image of the board alone. A script cannot: the board may have no shell, and
 * QEMU starts no second program. So it runs in a step of a build, beside the emulated board. */
#include "target/qemu.h"

#include "base/error.h"
#include "engine/find.h"
#include "engine/import.h"
#include "planner/emulator-steps.h"
#include "planner/filesystem-steps.h"
#include "planner/planner.h"
#include "planner/retest.h"
#include "provision/board-files.h"
#include "target/program.h"

typedef struct {
    Target target;
    const Trial *trial;
    const Artifact *artifact; /* NULL until it is pushed */
    char *tarball;            /* the engine reads files by name, so it gets a private copy */
} Qemu;

/* The image is the board: its root filesystem with QEMU and the artifact, and nothing else. */
static char *provide_image(const Qemu *qemu, const Engine *engine, GError **error)
{
    const Trial *trial = qemu->trial;
    g_autoptr(Plan) plan =
        plan_board(trial->stack, (BoardRequest){.goal = GOAL_RUN, .tarball = qemu->tarball});
    g_autofree char *image =
        board_files_image_name(plan, qemu->artifact->sha256, trial->settings, error);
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

/* The artifact's programs get no help in finding its libraries, as they get none on a board. */
static GStrv starting_words(const Program *program, const char *name)
{
    g_autofree char *loader = g_strconcat(RUN_ARTIFACT "/", program->loader, NULL);
    g_autofree char *path =
        g_strjoin("/", program->is_own ? RUN_WORK : RUN_ARTIFACT, program->path, NULL);
    const char *libraries = RUN_ARTIFACT "/lib", *setting = "LD_LIBRARY_PATH=" RUN_ARTIFACT "/lib";
    return g_strdupv((char **)(program->loader   ? WORDS(loader, "--library-path", libraries, path)
                               : program->is_own ? WORDS("-E", setting, "-0", name, path)
                                                 : WORDS(path)));
}

static gboolean run_program(const Qemu *qemu, const char *const *words, GError **error)
{
    const Board *board = &qemu->trial->stack->profile->board;
    g_auto(Program) program = {0};
    g_autofree char *here = program_find_emulable(*words, qemu->artifact, board, &program, error);
    const Engine *engine = here ? engine_find(qemu->trial->settings.engine, error) : NULL;
    g_autofree char *image = engine ? provide_image(qemu, engine, error) : NULL;
    if (!image)
        return FALSE;

    g_auto(GStrv) options = emulator_options(board);
    g_auto(GStrv) start = starting_words(&program, *words);
    g_autofree const char **command = words_join(WORDS(RUN_QEMU), options, start, words + 1, NULL);
    AttachedCommand attached = {image, command, here, RUN_WORK};
    return engine->attach(engine, &attached, error);
}

static gboolean run_script(const Qemu *qemu, const char *const *words, const char *output,
                           GError **error)
{
    const Trial *trial = qemu->trial;
    g_autofree char *occasion = g_uuid_string_random();
    g_autoptr(Plan) plan =
        plan_board(trial->stack, (BoardRequest){GOAL_RETEST, qemu->tarball, words, occasion, NULL});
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
