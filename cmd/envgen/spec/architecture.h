#pragma once

#include "elf/machine.h"

/* An instruction set, with the name that each tool has for it. */
typedef struct {
    const char *name;      /* QEMU's, and the first word of a GNU triplet */
    const char *processor; /* as `uname -m` prints it */
    const char *debian;    /* with the default float ABI */
    const char *widest;    /* the model of QEMU's that can have every feature */
    ElfMachine machine;
} Architecture;

extern const Architecture architecture_arm, architecture_aarch64, architecture_riscv64,
    architecture_x86_64;

/* NULL if envgen builds for none of that name, or for no such machine. */
const Architecture *architecture_named(const char *name);
const Architecture *architecture_of(ElfMachine machine);
