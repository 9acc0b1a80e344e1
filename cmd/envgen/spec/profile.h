#pragma once

#include "spec/board.h"

/* A profile with everything merged in. Its pointers are borrowed from `root`. */
typedef struct {
    Node *root;
    const char *name;
    const char *base;
    const char *toolchain_kind;
    gboolean tuned;
    Board board; /* without a CPU if the board has mistakes */
} Profile;

extern const FileKind profile_files;

/* Reads the profile that REFERENCE names and applies SETTINGS, the values of --set. A profile with
 * mistakes is returned where its stack can still be checked: count the diagnostics before use. */
Profile *profile_load(const char *reference, const char *const *settings, Diagnostics *diagnostics);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)
