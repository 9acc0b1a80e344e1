#pragma once

#include "artifact/values.h"

/* The size of each library in the tree, by its path without a version after .so, which lets two
 * releases of one library be compared. */
json_t *sizes_of_libraries(const Tree *tree);

/* One line for an item that values_compare() found between two such objects. The caller frees it.
 */
char *sizes_describe_change(const json_t *change);
