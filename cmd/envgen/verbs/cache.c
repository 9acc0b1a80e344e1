#include "verbs/verbs.h"

gboolean verb_cache(G_GNUC_UNUSED const Invocation *invocation, GError **error)
{
    return FAIL(error, ERROR_INPUT, "cache is not written yet");
}
