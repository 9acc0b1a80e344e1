#pragma once

#include "graph/plan.h"

typedef struct {
    const char *name;
    const char *finder; /* the template that finds its programs; see steps/toolchain/env.sh */
    /* The packages that it takes from the base image's distribution. The caller frees them. */
    char *(*packages)(const Board *board);
    /* Optional. Appends the steps that bring the rest, on top of FROM, and returns the last. */
    const Step *(*provide)(Plan *plan, const Step *from);
    /* Optional. Sets the values that the finder needs. */
    void (*describe)(const Profile *profile, Step *env);
} ToolchainKind;

extern const ToolchainKind toolchain_distro;
extern const ToolchainKind toolchain_distro_musl;
extern const ToolchainKind toolchain_llvm;
extern const ToolchainKind toolchain_mingw;
extern const ToolchainKind toolchain_ndk;
extern const ToolchainKind toolchain_sdk;
extern const ToolchainKind toolchain_zig;

/* The GNU name of a system with the board's CPU and ABI and that LIBC. The caller frees it. */
char *toolchain_triplet(const Board *board, const char *libc);

/* Debian's package of that PROGRAM, such as g++, for the board. The caller frees it. */
char *toolchain_package(const Board *board, const char *program);

/* Appends the steps from `toolchain` to `env`, and returns that one. */
Step *toolchain_add_steps(Plan *plan);
