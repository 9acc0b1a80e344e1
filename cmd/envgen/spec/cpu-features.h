/* The features in templates/cpus.yaml, which explains their members. */
#pragma once

#include "spec/architecture.h"
#include "yaml/node.h"

typedef guint64 Features; /* the sum of their bits */

typedef struct {
    const char *name;
    Features bit;
    Features needs;
    const char *flag; /* this and the next two may be NULL */
    const char *part_of;
    const char *llvm;
    const char *listed_as;
    const char *const *switches; /* of QEMU; NULL if it has none */
    gboolean emulated;
} CpuFeature;

/* The part KEY of that file. It lasts as long as the program. */
Node *cpus_file(const char *key);

/* Of CpuFeature, in the file's order. */
const GArray *features_of(const Architecture *architecture);

/* NULL if the architecture has none of that name. */
const CpuFeature *feature_find(const Architecture *architecture, const char *name);

/* Those that a compiler may use, given only -march=MARCH. */
Features features_in_march(const Architecture *architecture, const char *march);

/* FEATURES with each NAME in LIST, which may be NULL, and without each no-NAME. */
Features features_change(const Architecture *architecture, Features features, const Node *list,
                         Diagnostics *diagnostics);

/* The caller frees them. */
GStrv features_names(const Architecture *architecture, Features features);
