#pragma once

#include "device/remote.h"
#include "fs/tree.h"

/* These write a tar of a device's files to PATH, which serves as its root filesystem. It has the
 * loaders, their settings, the shell, and libraries from the loaders' folders. */

/* With all of those libraries. */
gboolean libraries_copy_all(Remote *remote, const char *path, GError **error);

/* With those that the files of TREE load, or open by one of the NAMES; which may be NULL, as may
 * the further FOLDERS to look in. */
gboolean libraries_copy_needed(Remote *remote, const Tree *tree, const char *const *names,
                               const char *const *folders, const char *path, GError **error);
