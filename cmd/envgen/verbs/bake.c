#include "render/bake.h"

#include "base/json.h"
#include "store/context.h"
#include "verbs/locks.h"

static gboolean add_target(json_t *bake, const Invocation *invocation, GError **error)
{
    const Plan *plan = invocation->plan;
    if (plan->inputs->len && !invocation->output)
        return FAIL(error, ERROR_INPUT,
                    "%s is a local input, which bake needs a copy of; add -o DIR",
                    ((const Input *)plan->inputs->pdata[0])->path);
    const char *context =
        locks_apply(invocation, error)
            ? bake_add(bake, plan, invocation->cache_from, invocation->cache_to, error)
            : NULL;
    if (!context || !plan->inputs->len)
        return context != NULL;
    g_autofree char *folder = g_build_filename(invocation->output, context, NULL);
    return context_write_folder(folder, plan->inputs, error);
}

gboolean verb_bake(const Invocation *invocation, GError **error)
{
    json_auto_t *bake = bake_new();
    EACH (const FleetMember, member, invocation->fleet) {
        Invocation one = *invocation;
        one.plan = member->plan;
        if (!add_target(bake, &one, error))
            return FALSE;
    }
    if (!invocation->output) {
        print_json(bake);
        return TRUE;
    }

    g_autofree char *path = g_build_filename(invocation->output, "docker-bake.json", NULL);
    g_autofree char *text = format_json(bake);
    if (!file_write(path, text, strlen(text), 0666, error))
        return FALSE;
    fprintf(stderr, "Run 'docker buildx bake' in %s\n", invocation->output);
    return TRUE;
}
