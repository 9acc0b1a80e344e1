#pragma once

#include "spec/board.h"

/* The profile's keys `outputs` and `package`. */
extern const Schema outputs_schema;
extern const Schema package_schema;

void package_check(const Node *root, const Board *board, Diagnostics *diagnostics);

/* The name of the profile's packages and images. The caller frees it. */
char *package_name(const Node *root);
