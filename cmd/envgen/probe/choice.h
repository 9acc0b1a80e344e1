#pragma once

#include "probe/processor.h"

/* One toolchain of an SDK and one C library of a root filesystem, which go together. */
typedef struct {
    Evidence evidence;
    Tree *rootfs;
    GPtrArray *sdks;
    GPtrArray *systems;
} Choice;

/* Any argument may be NULL. Fails unless they leave exactly one toolchain to build with. */
gboolean choice_make(Choice *choice, const char *sdk, const char *rootfs, const char *partition,
                     const char *cpu, GError **error);

void choice_clear(Choice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)
