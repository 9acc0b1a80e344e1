#include "target/debugger.h"

#include "engine/find.h"
#include "planner/planner.h"
#include "planner/retest.h"
#include "provision/board-files.h"
#include "render/dockerfile.h"
#include "target/program.h"

/* The engine reads files by name, so it gets a private copy of the tarball that was checked. */
static char *provide_image(Debuggee debuggee, const Engine *engine, GError **error)
{
    const Artifact *artifact = debuggee.artifact;
    g_autoptr(ScratchFolder) scratch = scratch_folder_for_large_files(error);
    g_autofree char *tarball = scratch ? g_build_filename(scratch, "debugged.tar.gz", NULL) : NULL;
    g_autofree char *symbols = artifact_beside(artifact, ".debug.tar.gz");
    g_autoptr(GBytes) content = file_map(symbols, NULL);
    if (!tarball || !file_write(tarball, bytes_text(artifact->bytes),
                                g_bytes_get_size(artifact->bytes), 0600, error))
        return NULL;
    if (!content)
        fprintf(stderr, "There is no %s, so gdb knows only the names that are exported\n", symbols);

    BoardRequest request = {GOAL_DEBUG, tarball, .symbols = content ? symbols : NULL};
    g_autoptr(Plan) plan = plan_board(debuggee.stack, request);
    g_autofree char *sum =
        content ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content) : NULL;
    g_autofree char *both = g_strconcat(artifact->sha256, sum, NULL);
    g_autofree char *image = board_files_image_name(plan, both, debuggee.settings, error);
    debuggee.settings.adds_tools = TRUE;
    debuggee.settings.locked = debuggee.settings.update = FALSE;
    return image && (engine_has_image(engine, image) ||
                     board_files_make_image(plan, debuggee.settings, image, error))
               ? g_steal_pointer(&image)
               : NULL;
}

/* The working folder keeps its path, which the user's programs hold in their symbols. */
gboolean debugger_attach(Debuggee debuggee, const char *const *words, GError **error)
{
    g_auto(Program) program = {0};
    g_autofree char *here = program_find_emulable(*words, debuggee.artifact,
                                                  &debuggee.stack->profile->board, &program, error);
    const Engine *engine = here ? engine_find(debuggee.settings.engine, error) : NULL;
    g_autofree char *image = engine ? provide_image(debuggee, engine, error) : NULL;
    if (!image)
        return FALSE;

    g_autofree char *script = render_output_path(DEBUGGER, "bin/debug");
    g_autofree char *artifact = render_output_path(DEBUGGER, "root" RUN_ARTIFACT);
    g_autofree char *path = g_build_filename(program.is_own ? here : artifact, program.path, NULL);
    g_autofree const char **command = words_join(WORDS(script, "stop", path), words + 1, NULL);
    return engine->attach(engine, &(AttachedCommand){image, command, here, here}, error);
}

gboolean debugger_sees_crash(const char *text)
{
    return text_matches("(?m)(^|: )(exit status 13[3-69]\\r?$|illegal instruction: built)", text);
}

char *debugger_backtraces(Debuggee debuggee)
{
    if (!debuggee.stack->profile->board.os->has_rootfs || process_caught_signal())
        return NULL;
    fputs("A case has crashed; running the self-test again under gdb\n", stderr);
    g_autoptr(GError) error = NULL;
    const Engine *engine = engine_find(debuggee.settings.engine, &error);
    g_autofree char *image = engine ? provide_image(debuggee, engine, &error) : NULL;
    g_autofree char *script = render_output_path(DEBUGGER, "bin/backtraces");
    g_autofree char *said = image ? engine->run(engine, image, "none", script, NULL, &error) : NULL;
    if (!said)
        return g_strconcat("There is no backtrace: ", error->message, NULL);
    return text_printable_lines(*said ? said : "Nothing crashes under gdb.");
}
