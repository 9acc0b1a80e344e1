#pragma once

#include "base/json.h"
#include "verdict/trial.h"

/* Any member may be NULL. */
typedef struct {
    const char *on;       /* the device; without one, the test runs under QEMU */
    const char *baseline; /* the file with the summary of an earlier test */
    const char *fail_on;
} TestRequest;

/* Audits the artifact against the target, runs its self-test there and, on a device, times its
 * models. Fills the trial's verdict, and adds an entry to SUMMARY unless the request is bad. */
gboolean test(Trial *trial, TestRequest request, json_t *summary, GError **error);
