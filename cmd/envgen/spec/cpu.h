#pragma once

#include <glib.h>

/* A CPU that a board can have. Its name is also GCC's and QEMU's name for it. */
typedef struct {
    const char *name;
    const char *arch;
    const char *march; /* the architecture with the extensions that every such CPU has */
    unsigned bits;
    const char *const *fpus; /* of a 32-bit CPU: the units that it can have, the fullest first */
} Cpu;

/* Ends with an entry that has no name. */
extern const Cpu cpus[];

/* The CPU of that name, or NULL with ERROR_INPUT and the nearest spelling. */
const Cpu *cpu_find(const char *name, GError **error);

/* The version of the Arm architecture, in tenths: 70 for ARMv7 and 82 for ARMv8.2. */
unsigned cpu_arm_version(const Cpu *cpu);

/* Whether its march adds that extension, such as "dotprod", to the architecture. */
gboolean cpu_adds(const Cpu *cpu, const char *extension);
