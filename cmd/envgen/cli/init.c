#include "workflow/init.h"

#include "cli/verbs.h"

gboolean verb_init(const Invocation *invocation, GError **error)
{
    GStrv arguments = invocation->arguments;
    if (arguments && arguments[1])
        return FAIL(error, ERROR_INPUT, "init writes one file; name an SDK with --sdk PATH");
    const char *file = arguments && !g_str_equal(*arguments, "-") ? *arguments : NULL;
    const InitRequest request = {invocation->sdk, invocation->rootfs, invocation->partition,
                                 invocation->cpu, invocation->model,  invocation->on};
    g_autofree char *text = init_profile(file, &request, error);
    if (text && !file)
        fputs(text, stdout);
    return text != NULL;
}
