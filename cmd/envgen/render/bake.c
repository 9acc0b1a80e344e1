#include "render/bake.h"

#include "base/json.h"
#include "render/dockerfile.h"

json_t *bake_new(void)
{
    return json_pack("{s{s{s[]}} s{}}", "group", "default", "targets", "target");
}

/* Bake reads each string as a template of HCL, in JSON too. */
static json_t *literal(const char *text)
{
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (strchr("$%", *at) && at[1] == '{')
            g_string_append_c(escaped, *at);
        g_string_append_c(escaped, *at);
    }
    return json_string(escaped->str);
}

/* Targets have fewer characters to choose from than profiles do, and `default` is the group. */
static char *name_target(const json_t *targets, const Plan *plan)
{
    g_autofree char *stem =
        g_strcanon(g_strdup(plan->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
    char *name = g_strdup(stem);
    for (int number = 2; json_object_get(targets, name) || g_str_equal(name, "default"); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, number);
    }
    return name;
}

static json_t *list_cache(const Plan *plan, const char *repository, CacheUse use)
{
    g_autofree char *cache = repository ? render_buildkit_cache(plan, repository, use) : NULL;
    return cache ? json_pack("[s]", cache) : NULL;
}

const char *bake_add(json_t *bake, const Plan *plan, const char *cache_from, const char *cache_to,
                     GError **error)
{
    g_autofree char *dockerfile = render_dockerfile(plan, (Sources){0}, error);
    if (!dockerfile)
        return NULL;
    json_t *targets = json_object_get(bake, "target");
    g_autofree char *name = name_target(targets, plan);
    g_autofree char *context =
        plan->inputs->len ? g_build_filename("envgen-inputs", name, NULL) : g_strdup(".");
    json_t *target =
        json_pack("{ss s[s] so* so* so}", "context", context, "output", "type=local,dest=dist",
                  "cache-from", list_cache(plan, cache_from, CACHE_FROM), "cache-to",
                  list_cache(plan, cache_to, CACHE_TO), "dockerfile-inline", literal(dockerfile));
    json_object_set_new(targets, name, target);
    const json_t *group = json_object_get(json_object_get(bake, "group"), "default");
    json_array_append_new(json_object_get(group, "targets"), json_string(name));
    return member_text(target, "context");
}
