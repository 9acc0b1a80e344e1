#pragma once

#include "yaml/schema.h"

/* What a profile's `smoke` and `models` have in common: paths of models and tensors. */

/* Where the tarball has each model and its tensors, in a folder of its name. */
#define MODELS_FOLDER "share/models/"

/* Of a case or a converted model. It names a folder, and starts the names of local inputs. */
extern const Schema model_name_schema;

/* A lone path, a list of them, or a mapping of tensors' names to them. */
extern const Schema tensor_files_schema;

/* The keys that say where a model runs, and how its outputs are judged. */
// clang-format off
#define VERDICT_FIELDS                           \
    {"backends", SOME_OF(&schema_word), FALSE},  \
    {"tolerance", &tolerance_schema, FALSE},     \
    {"top-k", &top_schema, FALSE},               \
    {"timeout", &seconds_schema, FALSE}
// clang-format on
extern const Schema tolerance_schema;
extern const Schema top_schema;
extern const Schema seconds_schema;

/* Each file is a layer of one stage, and engines allow an image about 125. */
enum { MOST_MODEL_FILES = 100 };

/* What follows the last dot of the file's name, in lower case, or "". The caller frees it. */
char *model_file_ending(const Node *path);

/* The path among the templates of a file of the reference for FORMAT, such as its "wheels.txt"; or
 * NULL if that format has no reference. It lasts for the life of the program. */
const char *model_reference_file(const char *format, const char *name);

/* Reports it unless PATH is a file that has content and can be read. */
void model_file_check(const Node *path, Diagnostics *diagnostics);

/* Reports it if TENSORS, which may be NULL, is empty. A mapping is put in the order of its keys, so
 * that the order in which it was written changes no build. */
void tensors_settle(Node *tensors, Diagnostics *diagnostics);
