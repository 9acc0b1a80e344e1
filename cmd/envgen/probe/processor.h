#pragma once

#include "probe/description.h"
#include "probe/sdk.h"
#include "spec/cpu.h"

/* What is known of a board. It has an SDK, a root filesystem or both, which agree. */
typedef struct {
    const Sdk *sdk;
    const System *rootfs;
    const Cpu *cpu;        /* that the user named, or NULL */
    const char *partition; /* likewise, of the image that has the root filesystem */
} Evidence;

/* Sets the board's cpu and fpu. Fails only if the user's CPU cannot run those files. */
gboolean processor_describe(const Evidence *evidence, Description *description, GError **error);
