#pragma once

#include <glib.h>

/* Appends FORMAT, which is XML or HTML and has no conversion but %s, with each argument as text.
 * What is not printable is spelt as text_printable() does, but for line ends. */
void markup_append(GString *document, const char *format, ...) G_GNUC_PRINTF(2, 3);
