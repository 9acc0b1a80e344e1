#pragma once

#include "artifact/artifact.h"
#include "provision/provision.h"

typedef struct {
    const Node *inputs; /* the paths of the local inputs, by name */
    const char *folder; /* for the new tarball */
    ProvisionSettings provision;
    int jobs;
} Reproduction;

/* Runs the scripts that ARTIFACT records, with no cache, and returns the tarball that they make. */
Artifact *reproduce(const Artifact *artifact, const Reproduction *request, GError **error);

/* Fails if a further output beside ORIGINAL, such as a .deb, is not the one beside AGAIN. */
gboolean reproduce_check_outputs(const Artifact *original, const Artifact *again, GError **error);
