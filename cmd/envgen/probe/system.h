#pragma once

#include "probe/look.h"

#define NO_LIBC "no C library"

/* One C library of a sysroot or a root filesystem, and so one kind of program that runs there. */
typedef struct {
    char *path;       /* of the library */
    const char *libc; /* glibc, musl, uClibc, or NO_LIBC if `path` is a static program */
    char *version;    /* of glibc, or NULL */
    ElfMachine machine;
    FloatAbi float_abi;
    char *witness; /* the file whose attributes show what all code there needs, or NULL */
    ElfAttributes attributes; /* without their strings */
    gboolean is_thead;        /* on RISC-V: built by T-Head's toolchain, for its cores */
    gboolean has_vector_1_0;  /* likewise, built for that vector unit */
} System;

/* The Systems in a tree, which may be none; that of its shell is first. The caller frees them. */
GPtrArray *systems_read(const Tree *tree);

/* Whether programs of one can use the libraries of the other. */
gboolean systems_agree(const System *left, const System *right);

/* Such as "32-bit Arm, hard float, glibc 2.31". The caller frees it. */
char *system_summary(const System *system);

gboolean system_is_usable(const System *system);

/* Whether envgen can link programs against its C library. */
gboolean system_has_usual_libc(const System *system);

/* Why envgen cannot build for it, as a clause that the caller frees; or NULL. */
char *system_obstacle(const System *system);
