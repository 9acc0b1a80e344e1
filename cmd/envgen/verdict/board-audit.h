#pragma once

#include "audit/findings.h"
#include "spec/profile.h"

typedef struct {
    const Profile *profile;          /* for its board and its waivers */
    const char *rootfs;              /* that board's root filesystem: a folder or a tarball */
    const char *const *opened;       /* the libraries that only dlopen() asks for; may be NULL */
    const char *const *library_path; /* the folders that a launcher adds; may be NULL */
    const Board *board;              /* in place of the profile's; may be NULL */
} BoardAudit;

Findings *board_audit(BoardAudit audit, const char *const *paths, GError **error);
