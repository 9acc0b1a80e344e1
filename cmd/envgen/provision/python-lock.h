#pragma once

#include "provision/provision.h"

/* Chooses and downloads the files of STEP for the board's root filesystem, and lists them in its
 * ENTRY. The provision's lock must hold for all the other steps. */
gboolean python_lock(const Provision *provision, const Step *step, Node *entry, GError **error);
