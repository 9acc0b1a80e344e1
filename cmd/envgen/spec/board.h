#pragma once

#include "spec/os.h"
#include "yaml/layers.h"
#include "yaml/schema.h"

/* A checked board. Its pointers are borrowed from the node that it was read from. */
typedef struct {
    const char *name;
    const Os *os;
    const Cpu *cpu;
    const char *fpu;       /* empty on a 64-bit CPU */
    const char *float_abi; /* likewise */
    const char *debian_arch;
    const char *libc;
    unsigned page_size;
    const char *kernel;   /* NULL if it is not known */
    const Node *rootfs;   /* a word or a mapping; see filesystem.h. NULL if it has none */
    const Node *sysroot;  /* likewise, or NULL */
    const Node *emulator; /* its vendor's own QEMU, or NULL */
} Board;

extern const FileKind board_files;
extern const Schema board_schema;

/* Checks NODE and fills BOARD from it. For static programs, it needs no root filesystem. */
gboolean board_read(Board *board, Node *node, gboolean is_static, Diagnostics *diagnostics);

/* Before a merge: lets the files of LAYER come from elsewhere than those of BASE. */
void board_make_way(Node *base, const Node *layer);

/* Whether its root filesystem is made of the toolchain's libraries. */
gboolean board_runs_on_toolchain(const Board *board);

gboolean board_has_neon(const Board *board);
