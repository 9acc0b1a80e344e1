#pragma once

#include "spec/cpu-features.h"
#include "yaml/schema.h"

/* A row of templates/cpus.yaml, or a board's own. It lasts as long as the program. */
typedef struct Cpu Cpu;
struct Cpu {
    const char *name;
    const char *summary;
    const Architecture *architecture;
    const char *arch;
    const char *processor;
    const char *base; /* the row's `march`, to which features are added */
    const char *tune;
    const char *flags;
    const char *llvm;
    const char *emulated;
    const char *extensions;
    const char *const *fpus; /* NULL if it has none, as are the next five */
    const Node *spellings;
    const Cpu *narrow; /* what it is under a 32-bit system */
    const char *id;
    const char *safest_for;
    const char *peers;
    Features features;
    Features optional;
    Features emulated_features; /* those of the model `emulated` */
    gboolean is_listed;         /* it is from /proc/cpuinfo, so its first FPU is the board's */
};

extern const Schema emulated_cpu_schema;
extern const Schema cpu_schema; /* a name, or a row */

/* In the table's order. */
const char *const *cpu_names(void);

/* The table's CPU of that name in any case, or NULL with ERROR_INPUT and the nearest spelling. */
const Cpu *cpu_find(const char *name, GError **error);

/* The CPU that the table calls the safest for that KIND of code. */
const Cpu *cpu_safest_for(const char *kind);

/* The CPU that a row, WRITTEN as the schema asks, describes; or NULL after a diagnosis. */
const Cpu *cpu_of_row(const Node *written, Diagnostics *diagnostics);

/* CPU with the features in LIST added or removed; likewise. */
const Cpu *cpu_with_features(const Cpu *cpu, const Node *list, Diagnostics *diagnostics);

/* A lasting copy. */
const Cpu *cpu_keep(Cpu cpu);

/* The form of CPU that runs programs for MACHINE, or NULL. */
const Cpu *cpu_running(const Cpu *cpu, ElfMachine machine);

/* Whether it has the feature NAME. */
gboolean cpu_has(const Cpu *cpu, const char *name);
gboolean cpu_is_arm(const Cpu *cpu);

/* The version of the Arm architecture, in tenths: 70 for ARMv7 and 82 for ARMv8.2. */
unsigned cpu_arm_version(const Cpu *cpu);

/* The caller frees the next three. This is the value of -march, and the flags of its features. */
char *cpu_march(const Cpu *cpu);

/* On RISC-V, all that it has, as an ELF file's attributes name them. */
char *cpu_extensions(const Cpu *cpu);

/* The `features` that make it of the table's CPU of its name. */
GStrv cpu_changes(const Cpu *cpu);
