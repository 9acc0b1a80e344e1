#pragma once

#include "spec/model-outline.h"

/* Finds the tensors' files that would fail only after all compiling. Call these once every file is
 * known to be a plain one that can be read. */

/* Of a case under `smoke`, against its model. */
void model_tensors_check_case(const Node *smoke_case, const Outline *outline,
                              Diagnostics *diagnostics);

/* PATH is a `sample` or a `calibration` of MODEL, one of the `models`. */
void model_tensors_check_samples(const Node *model, const Node *path, Diagnostics *diagnostics);
