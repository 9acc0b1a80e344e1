#include "engine/base-image.h"
#include "verbs/verbs.h"

gboolean verb_base(const Invocation *invocation, GError **error)
{
    const char *base = invocation->plan->profile->base;
    process_catch_signals();
    g_autoptr(Site) site = site_load(error);
    if (!site)
        return FALSE;
    site_export_proxy(site);
    const Engine *engine = engine_find(invocation->engine, error);
    BaseRequest request = {.name = base, .site = site};
    g_autofree char *image = engine ? base_image_provide(engine, request, error) : NULL;
    if (!image)
        return FALSE;

    if (g_str_equal(image, base)) {
        fprintf(stderr, "%s has %s\n", engine->name, base);
    } else {
        if (!engine_tag(engine, image, base, error))
            return FALSE;
        fprintf(stderr, "%s now names %s, which mmdebstrap made; it is not the registry's image\n",
                base, image);
    }
    puts(base);
    return TRUE;
}
