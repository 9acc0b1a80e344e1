#include "verbs/verbs.h"

gboolean verb_verify(G_GNUC_UNUSED const Invocation *invocation, GError **error)
{
    return FAIL(error, ERROR_INPUT, "verify is not written yet");
}
