/* The CPU in a copy of Linux's /proc/cpuinfo. */
#pragma once

#include "spec/cpu.h"

/* The table's CPU that TEXT names, or the one that it describes if it is such a copy. That has the
 * features and the FPU that are listed. Fails with ERROR_INPUT. */
const Cpu *cpu_of_text(const char *text, GError **error);

/* Likewise for the value of --cpu, which can also be the path of such a copy. */
const Cpu *cpu_of_argument(const char *argument, GError **error);
