#pragma once

#include "yaml/schema.h"

/* A profile's `smoke`: cases that run the user's models or scripts. ROOT is the profile. */

extern const Schema smoke_schema;

/* After the schema has passed: gives each case a name, and checks those and its files. It moves
 * the cases with a script to the list SCRIPTS. */
void smoke_settle(Node *root, Node *scripts, Diagnostics *diagnostics);

/* The nodes that hold the paths of the cases' files. The caller frees the array. */
GPtrArray *smoke_files(const Node *root);
