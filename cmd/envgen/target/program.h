#pragma once

#include "artifact/artifact.h"
#include "spec/board.h"

/* A file that the user wants to run. */
typedef struct {
    GBytes *content;
    char *path;      /* from the top of the artifact, or from the working folder */
    gboolean is_own; /* the user's, and not the artifact's */
    gboolean is_executable;
    char *loader; /* the artifact's private one, if it has one and the program needs a loader */
} Program;

void program_clear(Program *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Program, program_clear)

/* Finds what the user calls NAME: in the artifact's bin/, in the artifact, or in the working folder
 * HERE, a real path. Fails with ERROR_INPUT unless that is an executable file. */
gboolean program_find(const char *name, const char *here, const Artifact *artifact,
                      Program *program, GError **error);

/* Likewise, if QEMU can run it as the board. Returns the working folder, which the caller frees. */
char *program_find_emulable(const char *name, const Artifact *artifact, const Board *board,
                            Program *program, GError **error);

/* The real path of the working folder, which the caller frees. */
char *working_folder(GError **error);

/* Likewise, if an engine can mount it. */
char *working_folder_to_mount(GError **error);

/* The file PATH from the real folder HERE, or NULL if it is elsewhere. The caller frees it. */
char *path_inside(const char *here, const char *path);
