#pragma once

#include "plan/plan.h"

typedef struct {
    const char *name;
    const char *description; /* the template that describes the toolchain to the shell */
    /* Appends the steps that provide the toolchain on top of HOST, and returns the last. */
    const Step *(*provide)(Plan *plan, const Step *host);
    /* Exports the values that the description needs. */
    void (*describe)(const Board *board, Step *env);
} ToolchainKind;

extern const ToolchainKind toolchain_distro;

/* Appends the steps up to `env`, and returns that one. */
Step *toolchain_add_steps(Plan *plan, const Step *host);
