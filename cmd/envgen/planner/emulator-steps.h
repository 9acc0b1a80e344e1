#pragma once

#include "graph/plan.h"

/* The step on which the board's programs can be started; it is appended if need be. */
const Step *emulator_system(Plan *plan);

/* Appends the steps that provide the emulator, and returns the last. */
const Step *emulator_add(Plan *plan);

/* The step that has QEMU for the host's own architecture; it is appended if need be. */
const Step *emulator_of_host(Plan *plan);

/* The value of QEMU's -cpu for the board. The caller frees it. */
char *emulator_cpu(const Board *board);

/* QEMU's options for the board's CPU and kernel. The caller frees them. */
GStrv emulator_options(const Board *board);

/* Gives STEP the template of the board's operating system, as SYSTEM. */
void emulator_give_system(const Plan *plan, Step *step);

/* Likewise, with all that its save_board reads. EMULATOR is from emulator_add(). */
void emulator_give_board(const Plan *plan, Step *step, const Step *emulator);

/* Gives STEP what steps/smoke/report.awk reads, for the artifact NAME. */
void emulator_give_report(const Plan *plan, Step *step, const char *name);
