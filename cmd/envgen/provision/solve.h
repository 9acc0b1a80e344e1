#pragma once

#include "provision/provision.h"

/* What apt, in the base image, chooses today for the base and for each step that downloads
 * packages: a lock's part for this platform, with `date` and those `steps`. */
Node *solve_packages(Provision *provision, GError **error);
