#pragma once

#include "input/member.h"

/* The folder beside a bake file that holds the local inputs. */
#define BAKE_INPUTS "envgen-inputs"

/* Adds to the set FOUND those of the folder's NAMES that envgen has written, in this run or
 * another: results, locks, scripts, contexts, and what its own output is redirected to. */
void outputs_find(const Member *folder, const GPtrArray *names, GHashTable *found);

/* Fails if writing scripts to FOLDER would put them into one of INPUTS, or hide files of one. */
gboolean outputs_check_folder(const GPtrArray *inputs, const char *folder, GError **error);

/* Whether this run was told to write to the member, or into it. */
gboolean outputs_has(const Member *member);
