#include "render/dockerfile.h"

#include "verbs/verbs.h"

gboolean verb_dockerfile(const Invocation *invocation, GError **error)
{
    g_autofree char *dockerfile = render_dockerfile(invocation->plan, error);
    if (!dockerfile)
        return FALSE;
    fputs(dockerfile, stdout);
    return TRUE;
}
