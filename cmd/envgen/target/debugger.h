#pragma once

#include "verdict/trial.h"

/* An intact artifact on its emulated board. Its symbols are in the debug tarball beside it. */
typedef struct {
    const Stack *stack;
    const Artifact *artifact;
    ProvisionSettings settings;
} Debuggee;

static inline Debuggee debuggee_of(const Trial *trial)
{
    return (Debuggee){trial->stack, trial->artifact, trial->settings};
}

/* Opens gdb on envgen's streams, with the program of WORDS, as `envgen run` names it, stopped. */
gboolean debugger_attach(Debuggee debuggee, const char *const *words, GError **error);

/* Whether TEXT has what bin/selftest says of a case that died of a signal. */
gboolean debugger_sees_crash(const char *text);

/* Runs the self-test under gdb, and returns lines that say where its programs crash, or why that
 * cannot be told; or NULL for a system that has no debugger. The caller frees them. */
char *debugger_backtraces(Debuggee debuggee);
