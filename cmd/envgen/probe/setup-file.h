#pragma once

#include <glib.h>

/* The variables that a shell script assigns, by name, found without running it. Every branch counts
 * as taken, and a command's output as empty. Any bytes are accepted. The caller frees the table. */
GHashTable *setup_file_read(const char *text, size_t size);
