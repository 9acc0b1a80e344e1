#pragma once

#include "artifact/artifact.h"
#include "spec/profile.h"

/* The part of the artifact's profile that describes its board, with an empty stack. Of this
 * machine's files it names only those of INPUTS, and copies of the artifact's own that it puts in
 * SCRATCH. It fails with ERROR_FAILED if the profile is at fault, and with ERROR_INPUT if INPUTS
 * are. It needs the board's own emulator only if the caller RUNS programs. */
Profile *packed_board_read(const Artifact *artifact, gboolean runs, const Node *inputs,
                           const char *scratch, GError **error);

/* Likewise for a test on a device, which takes no input: the FOLDER stands for the board's files.
 */
Profile *packed_board_read_for_device(const Artifact *artifact, const char *folder, GError **error);
