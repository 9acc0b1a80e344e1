#pragma once

#include "spec/schema.h"

/* A profile's `toolchain`. */
extern const Schema toolchain_schema;

/* Checks that the keys of TOOLCHAIN, which may be NULL, suit its KIND. */
void toolchain_check_keys(const Node *toolchain, const char *kind, Diagnostics *diagnostics);
