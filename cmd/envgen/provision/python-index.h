#pragma once

#include "provision/supplies.h"

/* Runs the script NAME, one of those that steps/fetch/python.sh runs, to fill FOLDER. */
gboolean python_index_run(const char *name, const char *folder, const char *const *arguments,
                          GError **error);

/* Puts the locked files, of Parcel, into the store. */
gboolean python_index_fetch(const GPtrArray *parcels, GError **error);
