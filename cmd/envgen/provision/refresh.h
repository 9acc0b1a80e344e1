#pragma once

#include "provision/provision.h"

/* The names of the entries and local inputs that the plan has outgrown, joined by commas; empty if
 * the lock holds. The caller frees it. */
char *refresh_list_stale(const Plan *plan, const Lock *lock, GError **error);

/* Makes the lock hold for the plan, and keeps all of it that it can unless the settings say
 * `update`. */
gboolean refresh_lock(Provision *provision, GError **error);
