#pragma once

#include "spec/recipe.h"
#include "yaml/schema.h"

/* A profile's `wheels`. Each item is short for a project, and so for a recipe with the key
 * `python`. */
extern const Schema wheels_schema;

/* After the schema has passed: the projects by their names, which this adds to ROOT's stack. */
Node *wheels_settle(Node *root, Diagnostics *diagnostics);

/* The name in NAME==VERSION, as indexes compare it. The caller frees it. */
char *wheel_canonical_name(const char *package);
