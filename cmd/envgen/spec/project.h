#pragma once

#include "spec/recipe.h"
#include "yaml/schema.h"

/* A profile's `projects`: a short way to write a recipe, for a source with ordinary build files. */

extern const Schema projects_schema;
extern const Schema project_commands_schema;

/* Before a merge: lets the sources of LAYER's projects come from elsewhere than those of BASE's. */
void projects_make_way(Node *base, const Node *layer);

/* After the schema has passed: puts each of PROJECTS, which may be NULL, into the stack of ROOT. */
void projects_join_stack(Node *root, const Node *projects);

/* The recipe that PROJECT, an entry of `projects`, stands for. Returns NULL if it has mistakes. */
Recipe *project_recipe(const Node *project, Diagnostics *diagnostics);
