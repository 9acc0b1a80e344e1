#pragma once

#include "graph/plan.h"

/* Appends to a plan with `rootfs` the steps that run WORDS, a shell script of TARBALL and its
 * arguments. The last leaves retest.tar. An engine runs it anew for each value of OCCASION. */
void retest_add_steps(Plan *plan, const char *tarball, const char *const *words,
                      const char *occasion);

/* Where things are on the board of `envgen run`. systems/emulator.sh puts QEMU there. */
#define RUN_QEMU "/.qemu"
#define RUN_ARTIFACT "/.envgen/artifact"
#define RUN_WORK "/.envgen/work"

/* Appends instead the steps that put QEMU and TARBALL into the root filesystem. The last leaves
 * board.tar. */
void retest_add_board(Plan *plan, const char *tarball);

#define DEBUGGER "host-debugger"

/* Appends instead the step DEBUGGER, whose system has gdb and that board; see features/workbench/.
 * SYMBOLS may be NULL. */
void retest_add_debugger(Plan *plan, const char *tarball, const char *symbols);
