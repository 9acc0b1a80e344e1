#pragma once

#include "audit/findings.h"

json_t *report_load(const char *path, GError **error);

/* Adds to the report in the file PATH the sizes of the libraries in its TARBALL, the audit, and how
 * it was built. */
gboolean report_complete(const char *path, const char *tarball, const Findings *findings,
                         const char *engine, gboolean had_network, GError **error);

/* The report in the file PATH, for people or as the JSON that it is. The caller frees it. */
char *report_format(const char *path, gboolean as_json, GError **error);
