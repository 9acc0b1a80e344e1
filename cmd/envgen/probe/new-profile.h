#pragma once

#include "probe/choice.h"

/* The paths are as the profile must write them. Any of them may be NULL. */
typedef struct {
    const char *name;
    const char *sdk;
    const char *rootfs;
    const char *model;
    const char *runtime;  /* the recipe that runs the model */
    gboolean wants_neon;  /* that recipe needs it on Arm */
    gboolean is_portable; /* it builds with Zig's toolchain, also statically */
    gboolean trims;       /* that recipe can be cut to the model */
} NewProfile;

/* A profile with the reason for each value. The caller frees it. */
char *new_profile_text(const Choice *choice, const NewProfile *wanted, GError **error);
