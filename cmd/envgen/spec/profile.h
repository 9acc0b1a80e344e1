#pragma once

#include "spec/board.h"
#include "spec/matrix.h"

#define DEFAULT_BASE "debian:trixie-slim"

/* A profile with everything merged in. Its other pointers are borrowed from `root`. */
typedef struct {
    Node *root;
    Node *wheels;  /* its own, as is the next: the projects that `wheels` stands for */
    Node *scripts; /* the cases of `smoke` that run a script, which `root` has lost */
    const char *name;
    char *variant; /* its label in a matrix, or NULL */
    const char *base;
    const Node *toolchain; /* may be NULL */
    const char *toolchain_kind;
    const Node *sysroot;     /* the filesystem to link against; NULL for the toolchain's own */
    gboolean private_loader; /* `bundle: all` */
    gboolean is_static;      /* `link: static` */
    gboolean over_musl; /* the distro's compiler with a musl sysroot, which leaves it without C++ */
    gboolean tuned;
    Board board; /* without a CPU if the board has mistakes */
} Profile;

extern const FileKind profile_files;
extern const Schema profile_schema;

/* The unchecked profile that REFERENCE names, with those of SETTINGS, the values of --set, that
 * change its matrix. Returns NULL if a file cannot be read. */
Node *profile_read(const char *reference, const char *const *settings, Diagnostics *diagnostics);

/* Lays VARIANT, and then the other SETTINGS, over what profile_read() gave. A profile with mistakes
 * is returned too, since its stack can still be checked: count the diagnostics before use. */
Profile *profile_of_variant(const Node *written, const Variant *variant,
                            const char *const *settings, Diagnostics *diagnostics);

/* Likewise, a profile with an empty stack for the board that BOARD names. */
Profile *profile_for_board(const char *board, const char *const *settings,
                           Diagnostics *diagnostics);

/* Likewise, the profile that ROOT, which it takes, spells out in full: no file is merged in. */
Profile *profile_from_node(Node *root, Diagnostics *diagnostics);

void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)
