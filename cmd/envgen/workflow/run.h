#pragma once

#include "verdict/trial.h"

/* Runs WORDS on the emulated board of the trial's artifact, unless that fails the verdict. */
gboolean run_on_board(Trial *trial, const char *const *words, GError **error);

/* Likewise under gdb, which gets envgen's streams. */
gboolean run_in_debugger(Trial *trial, const char *const *words, GError **error);

/* Likewise on the device that the user calls ON. */
gboolean run_on_device(Trial *trial, const char *on, const char *const *words, GError **error);
