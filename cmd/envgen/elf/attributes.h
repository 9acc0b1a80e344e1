#pragma once

#include "elf/machine.h"

/* Values of Arm's Tag_CPU_arch. Those between belong to older and to microcontroller cores. */
enum { ARM_ARCH_V6 = 6, ARM_ARCH_V7 = 10, ARM_ARCH_V8 = 14 };

/* Values of Arm's Tag_ABI_VFP_args. */
enum { ARM_ARGUMENTS_CORE = 0, ARM_ARGUMENTS_VFP = 1 };

/* The build attributes of 32-bit Arm and of RISC-V; zero or NULL where a file has none. A linker
 * keeps the highest of its inputs' values, so they describe the most demanding function. */
typedef struct {
    const char *cpu_name;
    unsigned cpu_arch;
    unsigned profile; /* 'A', 'R' or 'M' */
    unsigned fp_arch;
    unsigned simd_arch;
    unsigned number_model; /* 0 if the code has no floating point, as assembly often says */
    unsigned vfp_arguments;
    gboolean divides; /* uses the divide instructions that ARMv7-A leaves optional */
    const char *riscv_arch;
} ElfAttributes;

/* Reads an attributes section, which the strings then point into. FALSE if it is malformed. */
gboolean elf_attributes_read(ElfAttributes *attributes, ElfMachine machine, const guint8 *section,
                             size_t size);

/* The values as readelf spells them, such as "v7", "VFPv3-D16" and "NEONv1"; or NULL. */
const char *elf_arm_arch_name(const ElfAttributes *attributes);
const char *elf_arm_fpu_name(const ElfAttributes *attributes);
const char *elf_arm_simd_name(const ElfAttributes *attributes);
