#include "verbs/verbs.h"

gboolean verb_diff(G_GNUC_UNUSED const Invocation *invocation, GError **error)
{
    return FAIL(error, ERROR_INPUT, "diff is not written yet");
}
