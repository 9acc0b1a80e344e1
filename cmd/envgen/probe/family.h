#pragma once

#include "probe/sdk.h"

/* A way to lay out an SDK. The paths that it finds start at the SDK's own top. */
typedef struct {
    const char *name;
    const char *title;
    const char *const *marks; /* patterns, of which one must match */
    void (*find)(const Tree *top, GPtrArray *sdks);
} Family;

/* Adds an empty Sdk, for a family to fill in. */
Sdk *sdk_add(GPtrArray *sdks);

/* Marks it as one that cannot be described, unless it already is. */
void sdk_refuse(Sdk *sdk, const char *format, ...) G_GNUC_PRINTF(2, 3);

void find_buildroot(const Tree *top, GPtrArray *sdks);
void find_gnu(const Tree *top, GPtrArray *sdks);
void find_ndk(const Tree *top, GPtrArray *sdks);
void find_openwrt(const Tree *top, GPtrArray *sdks);
void find_yocto(const Tree *top, GPtrArray *sdks);
void find_yocto_shaped(const Tree *top, GPtrArray *sdks);
