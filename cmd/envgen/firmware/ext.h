#pragma once

#include "firmware/layout.h"

/* Copies the files, folders and links of the ext2, ext3 or ext4 in REGION into the empty FOLDER.
 * Its messages are words to follow the image's name. */
gboolean ext_unpack(Region region, const char *folder, GError **error);
