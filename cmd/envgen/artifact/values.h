#pragma once

#include "artifact/artifact.h"
#include "base/json.h"

/* Named values of one artifact are a flat JSON object, so that all kinds are compared alike. */

/* TEXT, which came from an artifact, as a JSON string that is safe to show. */
json_t *value_text(const char *text);

/* Puts the text VALUE under the name that FORMAT gives. Both are made safe to show. */
void values_set(json_t *values, const char *value, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A new array of {name, change, a, b}, in the order of the names, for each value that differs.
 * The change is "added", "removed" or "changed", and a value that is missing is null. */
json_t *values_compare(json_t *a, json_t *b);

/* By path, {sha256, size, executable} of each file of the tree and {link} of each link. Paths and
 * targets are as they are, so perhaps not UTF-8. */
json_t *values_of_files(const Tree *tree, GError **error);
