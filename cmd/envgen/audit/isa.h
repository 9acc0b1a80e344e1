#pragma once

#include "audit/platform.h"

/* How likely it is that instructions that the CPU lacks are there by design. */
typedef enum {
    EXCESS_BASELINE,  /* a compiler spreads these all over, once its flags allow them */
    EXCESS_IN_LIBC,   /* the C library has optional routines of this kind, so static programs do */
    EXCESS_IN_LIBGCC, /* so has the compiler's library, which any file may hold a part of */
    EXCESS_IN_UNWINDER, /* so has LLVM's unwinder, for frames that ask for them */
    EXCESS_KERNELS,     /* mostly written by hand, in routines that are picked at run time */
} Excess;

/* What a file needs beyond the CPU. NEEDS is NULL if there is nothing; the caller frees it. */
typedef struct {
    char *needs;
    Excess excess;
} Shortfall;

/* From the build attributes. FPU is NULL for a 64-bit CPU. */
Shortfall isa_arm(const ElfAttributes *attributes, const Cpu *cpu, const char *fpu);

/* Whether the loader picks routines for it. In a static program, those are only the C library's. */
gboolean isa_has_own_ifuncs(const ElfFacts *facts);

/* The extensions of one arch string, such as rv64i2p1_m2p0_v1p0, that the other lacks. */
Shortfall isa_riscv(const char *arch, const char *baseline);

/* The vector unit in an arch string, "vector 0.7" or "vector 1.0", whose encodings differ; or NULL.
 */
const char *isa_riscv_vector(const char *arch);
