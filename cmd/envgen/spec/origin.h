#pragma once

#include "input/input.h"
#include "yaml/schema.h"

/* Where an SDK's or a filesystem's files come from: a `path` on this machine, a `url` with its
 * `sha256` or, for a filesystem, `debian`. These keys sit in a mapping beside others. */
// clang-format off
#define ORIGIN_FIELDS                                \
    {"path", &schema_line, FALSE},                   \
    {"url", SOME_OF(&schema_url), FALSE},            \
    {"sha256", &schema_sha256, FALSE},               \
    {"redistribute", &schema_boolean, FALSE},        \
    {"exclude", LIST_OF(&schema_inner_path), FALSE}, \
    {"include", LIST_OF(&schema_inner_path), FALSE}

/* How a record says which files of an input are taken. Older records have only `exclude`. */
#define SELECTION_FIELDS                             \
    {"exclude", LIST_OF(&schema_inner_path), FALSE}, \
    {"include", LIST_OF(&schema_inner_path), FALSE}, \
    {"ignore", LIST_OF(&schema_inner_path), FALSE},  \
    {"partition", &schema_line, FALSE},              \
    {"filter", ONE_OF(INPUT_FILTERS), FALSE}
// clang-format on

/* The name of a local input, such as rootfs or my-net.input-1. */
extern const Schema origin_input_schema;

/* Checks that MAPPING, called NAME, has just one of the KEYS of an origin, and that it is whole. */
void origin_check(const Node *mapping, const char *name, const char *const *keys,
                  Diagnostics *diagnostics);

/* Checks that PATH leads to a folder or a file, for what is called NAME. */
void origin_check_path(const Node *path, const char *name, Diagnostics *diagnostics);

/* Whether it says `redistribute: false`. */
gboolean origin_is_withheld(const Node *origin);

/* Gives INPUT, in place of its own, the SELECTION_FIELDS that MAPPING has; and the other way. */
void origin_read_selection(const Node *mapping, Input *input);
void origin_write_selection(const Input *input, Node *mapping);

/* Before a merge: if LAYER names another kind of origin than BASE, removes that of BASE. */
void origin_make_way(Node *base, const Node *layer);

/* The absolute path that the text PATH stands for, which the caller frees. */
char *origin_locate(const Node *path);
