#pragma once

#include "spec/cpu.h"
#include "spec/layers.h"

/* A checked board. Its pointers are borrowed from the node that it was read from. */
typedef struct {
    const char *name;
    const char *os;
    const Cpu *cpu;
    const char *fpu;       /* empty on a 64-bit CPU */
    const char *float_abi; /* likewise */
    const char *debian_arch;
    const Node *debian_rootfs; /* NULL if the root filesystem is the toolchain's */
} Board;

extern const FileKind board_files;

/* Checks NODE and fills BOARD from it. */
gboolean board_read(Board *board, Node *node, Diagnostics *diagnostics);

gboolean board_has_neon(const Board *board);
