#pragma once

#include "provision/supplies.h"

/* Puts into the store what it lacks of SUPPLIES, an array of Supply. */
gboolean fetch_supplies(Provision *provision, const GPtrArray *supplies, GError **error);
