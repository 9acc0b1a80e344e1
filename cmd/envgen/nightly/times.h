#pragma once

#include "nightly/summary.h"

/* The times of a test on a device, which its entry has under "timings". */

/* A table of them, under a heading that tells an emulator's from a board's; or "". The caller frees
 * it. */
char *times_text(const json_t *entry);

/* Appends HTML: those tables, with a bar for each median. */
void times_append_charts(GString *page, const json_t *summary);

/* Adds to ENTRY's changes each median that differs from the one in the summary BASELINE by more
 * than the noise. Fails with ERROR_FAILED if that has no times of such a device to compare with. */
gboolean times_compare(json_t *entry, const json_t *baseline, GError **error);
