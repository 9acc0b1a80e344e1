#pragma once

#include "plan/plan.h"
#include "spec/lock.h"
#include "store/tar-writer.h"

/* The member of a sealed context that names what `redistribute: false` has kept out of it. */
#define WITHHELD_LIST "withheld.yaml"

/* That member's text, or NULL if the plan withholds nothing. The caller frees it. */
char *withheld_describe(const Plan *plan, const Lock *lock);

/* That list of the sealed CONTEXT, once PATHS (name -> path) is known to have the right files for
 * all of it. */
Node *withheld_check(const char *context, const Node *paths, GError **error);

/* Adds the members of CONTEXT, and those files in place of the LIST. */
gboolean withheld_complete(const char *context, const Node *list, const Node *paths, TarWriter *tar,
                           GError **error);
