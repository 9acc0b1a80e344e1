#pragma once

#include "spec/catalog.h"
#include "spec/model-outline.h"

/* Whether a recipe's runner can load a model, by the file that its `operators` names. That file has
 * a word for each operator: NAME for any version, NAME=FIRST-LAST, or NAME=FIRST- for no last. */

#define OPERATORS_ADVICE "export it again without that, or for an older version"

/* Such as "Erf, version 23 of opset (it has 1-22)", or NULL if nothing is known to be lacking. The
 * caller frees it. */
char *operators_lacking(const Recipe *recipe, const Node *runner, const Outline *outline);

/* The first recipe that, whatever its options, reads FORMAT and lacks nothing. */
const Recipe *operators_find_recipe(Catalog *catalog, const char *format, const Outline *outline,
                                    GError **error);
