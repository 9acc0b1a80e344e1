#pragma once

#include <glib.h>

/* The report in the file PATH, for people or as the JSON that it is. The caller frees it. */
char *report_format(const char *path, gboolean as_json, GError **error);
