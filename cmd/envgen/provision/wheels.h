#pragma once

#include "provision/supplies.h"

/* Sets the `wheels` of ENTRY, a lock's, to those of DOWNLOAD that suit this machine. */
void wheels_lock(const Download *download, Node *entry);

/* Puts PARCELS, which are wheels, in the store. The host's pip knows where they come from. */
gboolean wheels_fetch(const GPtrArray *parcels, GError **error);

gboolean wheels_need_pip(GError **error);

/* Puts in the store the PARCELS that are in FOLDER, whose hashes have been checked. */
gboolean wheels_store(const GPtrArray *parcels, const char *folder, GError **error);
