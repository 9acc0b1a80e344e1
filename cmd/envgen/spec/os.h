#pragma once

#include "spec/cpu.h"

/* An operating system that a board can have. Its lists end with NULL. */
typedef struct {
    const char *name;   /* as a board's `os` has it */
    const char *title;  /* for people, and for CMake */
    const char *script; /* the template with its part of the steps; see systems/linux.sh */
    const Architecture *const *architectures;
    const char *const *toolchains; /* the kinds that build for it, the default first */
    const char *libraries;         /* a pattern for the shared libraries that a recipe installs */
    gboolean has_rootfs;           /* a board names its files, and QEMU runs on them */
    const char *output;            /* an output format that is always made; or NULL */
    const char *emulator;          /* what runs its programs, or "" */
    const char *emulator_packages; /* those that this needs installed, or NULL */
    const char *limits;            /* what the smoke test does not show */
} Os;

/* Ends with an entry that has no name. The first is the default. */
extern const Os operating_systems[];

gboolean os_runs_on(const Os *os, const Cpu *cpu);
