#pragma once

#include "spec/recipe-files.h"
#include "yaml/schema.h"

/* A checked recipe: recipe.yaml, and the other files of its folder. */
typedef struct {
    char *name;
    Node *root;
    GPtrArray *files; /* of RecipeFile */
    gboolean is_shipped;
} Recipe;

#define PYTHON_NAME_PATTERN "[A-Za-z0-9]+([._-][A-Za-z0-9]+){0,8}"
#define PYTHON_PACKAGE_PATTERN PYTHON_NAME_PATTERN "==[0-9][A-Za-z0-9.]*"

extern const Schema recipe_schema;
extern const Schema python_package_schema;
extern const Schema python_requirement_schema;

/* Takes ROOT, which is what a recipe.yaml holds, and FILES. Returns NULL if they have mistakes. */
Recipe *recipe_new(const char *name, Node *root, GPtrArray *files, Diagnostics *diagnostics);

/* Reads the recipe in FOLDER. Returns NULL if it has mistakes. */
Recipe *recipe_load(const char *folder, Location named_at, Diagnostics *diagnostics);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)

/* A folder named after a release holds files for that release alone, which replace those of the
 * same path outside it. This is where VERSION sees the file PATH, or NULL if it does not. */
const char *recipe_path_in_release(const Recipe *recipe, const char *version, const char *path);

/* The content of the file at PATH from the recipe's folder, or NULL. */
GBytes *recipe_file(const Recipe *recipe, const char *path);

/* Whether that release sees a file at PATH. */
gboolean recipe_has_file(const Recipe *recipe, const char *version, const char *path);

/* The name of the recipe that an item of `needs` is about, as a library or as a tool;
 * NULL if it is about a package. */
const Node *recipe_need_name(const Node *need);
