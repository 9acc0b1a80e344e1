#pragma once

#include "fs/tree.h"

#include <jansson.h>

/* The folder in which an artifact describes itself. */
#define ARTIFACT_SHARE "share/envgen/"

/* A tarball that envgen built, or that claims to be one. The file is read once, into memory, so
 * that its digest and its tree are of the same bytes whatever happens to it afterwards. */
typedef struct {
    char *path;
    GBytes *bytes;
    char *sha256;
    char *name; /* of its one top folder; UTF-8 without control characters */
    Tree *tree; /* whose top is that folder */
} Artifact;

/* Reads a tarball of at most 2 GiB. Fails with ERROR_INPUT if it has anything outside one folder,
 * or anything that tree_open_strict() refuses. */
Artifact *artifact_open(const char *path, GError **error);

/* The same in two parts. The first parses nothing, and leaves the name and the tree NULL. */
Artifact *artifact_read(const char *path, GError **error);
gboolean artifact_unpack(Artifact *artifact, GError **error);

void artifact_free(Artifact *artifact);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Artifact, artifact_free)

/* The tarball's path with ENDING, such as ".lock", in place of its .tar.gz. There may be no such
 * file. The caller frees it. */
char *artifact_beside(const Artifact *artifact, const char *ending);

/* As file_read(), for a file that came with an artifact: it must be a regular one. */
GBytes *artifact_read_companion(const char *path, size_t limit, GError **error);

/* The sha256 of such a file, which can be far larger than the tarball; or NULL. The caller frees
 * it. */
char *artifact_digest_companion(const char *path);

/* The JSON object in the artifact's file PATH, of at most 64 MiB. */
json_t *artifact_read_json(const Artifact *artifact, const char *path, GError **error);
