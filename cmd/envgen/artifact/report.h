#pragma once

#include "audit/findings.h"

/* Puts the result of the audit into the report in the file PATH, which has it as not tested. */
gboolean report_add_audit(const char *path, const Findings *findings, GError **error);

/* The report in the file PATH, for people or as the JSON that it is. The caller frees it. */
char *report_format(const char *path, gboolean as_json, GError **error);
