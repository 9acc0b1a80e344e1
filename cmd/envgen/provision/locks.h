#pragma once

#include "provision/provision.h"

#include <jansson.h>

/* How a command finds its lock, and what it says about that. */

/* The path of PROFILE.lock or PROFILE.LABEL.lock, which need not exist; NULL if the profile is no
 * file. The caller frees it, like the next. */
char *locks_beside_profile(const Plan *plan);

/* The path that the settings name, or else that one. */
char *locks_path(const Plan *plan, ProvisionSettings settings);

/* For the commands that only render: the plan of the same stack whose steps download by themselves.
 * They keep to what holds of the lock, and take each other branch as it is at this moment. */
Plan *locks_plan(const Plan *plan, ProvisionSettings settings, GError **error);

/* A provision whose lock holds: the user's, else the one that an earlier build left at OWN_PATH,
 * which may be NULL, else a new one; with what is stale refreshed. No file is written. */
Provision *locks_provide(const Plan *plan, ProvisionSettings settings, const char *own_path,
                         GError **error);

/* Makes the user's lock hold, and returns the changes, as changes.h has them. If there are none the
 * file stays as it is, and keeps its date. */
json_t *locks_write(const Plan *plan, ProvisionSettings settings, GError **error);

/* As locks_provide(), but it says nothing and solves nothing: NULL unless a lock holds. */
Provision *locks_provide_held(const Plan *plan, ProvisionSettings settings, const char *own_path);
