#pragma once

#include "target/target.h"
#include "verdict/board-audit.h"
#include "verdict/trial.h"

/* Fills the trial's verdict: whether the artifact is intact, suits its own board and, with SMOKE,
 * passes its test there. An error says why what was asked for could not be done; the verdict is
 * whole even then. */
gboolean verify(Trial *trial, gboolean smoke, GError **error);

/* Its two last checks, for an intact artifact. AGAINST tells the user what the audit's root
 * filesystem is. A check that fails is no error. */
gboolean verify_audit(const Trial *trial, BoardAudit audit, const char *against,
                      const char *scratch, GError **error);
gboolean verify_selftest(const Trial *trial, Target *target, GError **error);
