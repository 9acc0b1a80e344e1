#include "verbs/verbs.h"

gboolean verb_probe(G_GNUC_UNUSED const Invocation *invocation, GError **error)
{
    return FAIL(error, ERROR_MACHINE, "this build of envgen has no probe command");
}
