#pragma once

#include "artifact/artifact.h"

/* The content of the lock beside the artifact, in LOCK; which stays NULL if there is none. */
gboolean locked_inputs_read_lock(const Artifact *artifact, GBytes **lock, GError **error);

/* Adds to VALUES, as values.h has them, the digest of each local input in LOCK. Every platform
 * counts, since any may have built the artifact: digests that differ are joined by spaces. */
gboolean locked_inputs_list(GBytes *lock, json_t *values, GError **error);
