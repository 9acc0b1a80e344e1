#pragma once

#include "base/json.h"

/* How the builds or the tests of one run went, as docs/reference.md describes it. All reports are
 * made from this. One that was read from a file may hold anything below its entries' names and
 * statuses. */

#define STATUS_PASSED "passed"
#define STATUS_FAILED "failed"
#define STATUS_NOT_TESTED "not tested"

/* The keys that an entry's "checks" can have, in order. */
extern const char *const summary_checks[];

json_t *summary_new(void);

/* The summaries in the files PATHS as one, in the order of the names. */
json_t *summary_load(const char *const *paths, GError **error);

json_t *summary_entries(const json_t *summary);

/* How many of the objects in ITEMS have that "status". */
size_t count_status(const json_t *items, const char *status);

/* "11 passed, 1 failed, 0 not tested". The caller frees it. */
char *summary_counts(const json_t *summary);

/* The first line of a failure's MESSAGE, with the next if it ends in a colon. The caller frees it.
 */
char *summary_headline(const char *message);

/* An audit's finding as one line. The caller frees it. */
char *summary_finding(const json_t *finding);
