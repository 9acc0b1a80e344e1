#pragma once

#include "firmware/parts.h"

/* The one of PARTS that is the root filesystem, or the first of several equal ones, in which case
 * REMARK gains words that say so. WANTED is as parts_unpack() had it. A message is words to follow
 * the image's name. */
const Part *root_choose(const GPtrArray *parts, const char *wanted, GString *remark,
                        GError **error);
