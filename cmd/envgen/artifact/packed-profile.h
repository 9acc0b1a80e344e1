#pragma once

#include "artifact/artifact.h"
#include "spec/node.h"

/* The artifact's profile.yaml, parsed but not checked: nothing that it names has been looked at. */
Node *packed_profile_read(const Artifact *artifact, GError **error);
