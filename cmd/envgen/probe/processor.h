#pragma once

#include "probe/description.h"
#include "probe/sdk.h"
#include "spec/cpu.h"

/* What is known of a board. It has an SDK, a root filesystem or both, which agree. */
typedef struct {
    const Sdk *sdk;
    const System *rootfs;
    const Cpu *cpu;        /* that the user named, or NULL */
    gboolean wants_neon;   /* the stack needs it, so a guess at the FPU leans that way */
    const char *partition; /* of the image that has the root filesystem, or NULL */
    const char *kernel;    /* of a running device, or NULL */
    unsigned page_size;    /* likewise, or 0 */
} Evidence;

/* Whether a board with a root filesystem is an Armv6 with hard float, which Debian's compiler
 * cannot serve. */
gboolean processor_is_hard_armv6(const Evidence *evidence);

/* Sets the board's cpu and features to the CPU that the user named. */
void processor_describe_named(const Cpu *cpu, Description *description);

/* Sets the board's cpu and fpu. Fails only if the user's CPU cannot run those files. */
gboolean processor_describe(const Evidence *evidence, Description *description, GError **error);
