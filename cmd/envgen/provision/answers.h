#pragma once

#include <glib.h>

/* What containers have printed, kept under $XDG_CACHE_HOME/envgen/answers to spare starting them
 * again. If that cannot be read or written, it only costs time. */

/* A name for running FILES (path -> GBytes) in the image IMAGE_ID. The caller frees it. */
char *answer_question(const char *image_id, GTree *files);

/* The answer, if it was given at most SECONDS ago; otherwise NULL. The caller frees it. */
char *answer_recall(const char *question, gint64 seconds);

void answer_remember(const char *question, const char *answer);
