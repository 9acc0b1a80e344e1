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
