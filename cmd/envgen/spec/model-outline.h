#pragma once

#include "spec/tensor.h"
#include "yaml/node.h"

/* What a model's file says of itself. */
typedef struct {
    GPtrArray *inputs; /* of Tensor, in their order */
    GPtrArray *outputs;
    GTree *operators;  /* the name of each -> the highest version that is used, or 0 */
    GTree *data_files; /* its keys are the paths, from the model's folder, of further weights */
} Outline;

enum { MOST_PORTS = 10000, MOST_AXES = 64 };

/* All members are NULL unless envgen knows the format, by the ending of the file that PATH names,
 * and finds an output in the file. The runner then has the only word. */
Outline model_outline(const Node *path);

/* Likewise, for bytes. */
Outline model_outline_of(const char *format, GBytes *model);

/* Those formats, as a message names them. The caller frees the text. */
char *model_outline_endings(void);

void outline_clear(Outline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outline, outline_clear)

/* Takes NAME. */
void outline_add_operator(const Outline *outline, char *name, guint64 version);

/* One for each format. They return whether all that they read of MODEL was sound. */
gboolean onnx_read_outline(GBytes *bytes, const Outline *outline);
gboolean tflite_read_outline(GBytes *model, const Outline *outline);
