#pragma once

#include "spec/node.h"

typedef struct {
    char *path; /* from the recipe's folder */
    GBytes *content;
} RecipeFile;

/* The files of a recipe's folder, in order, without recipe.yaml, hidden files and backups. Scripts
 * come without a byte order mark or carriage returns. Mistakes are reported at AT. */
GPtrArray *recipe_files_read(const char *folder, Location at, Diagnostics *diagnostics);
