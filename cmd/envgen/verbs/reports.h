#pragma once

#include "verbs/verbs.h"

/* Writes SUMMARY to the files that --summary, --junit and --html name. */
gboolean reports_write(const Invocation *invocation, const json_t *summary, GError **error);
