#pragma once

#include "artifact/verdict.h"

/* Puts into the verdict what the step `retest` left in the tarball PATH. */
gboolean retest_result_read(const char *path, Verdict *verdict, GError **error);
