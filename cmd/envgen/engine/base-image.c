#include "engine/base-image.h"

#include "base/error.h"
#include "base/files.h"
#include "engine/import.h"

#include <stdio.h>

/* The Debian suite that BASE stands for, or NULL if it is no plain Debian image. */
static char *debian_suite(const char *base)
{
    static const char *const numbers[][2] = {
        {"11", "bullseye"}, {"12", "bookworm"}, {"13", "trixie"}, {"latest", "stable"}};
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?:.*/)?debian:([a-z]+|[0-9]+)(?:-slim)?$", base, 0, 0);
    if (g_strv_length(parts) < 2)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (g_str_equal(parts[1], numbers[i][0]))
            return g_strdup(numbers[i][1]);
    }
    return g_strdup(parts[1]);
}

/* The setting, or the Debian archive that this machine's apt uses; NULL leaves it to mmdebstrap. */
static char *debian_mirror(void)
{
    const char *setting = g_getenv("ENVGEN_MIRROR");
    if (setting && *setting)
        return g_strdup(setting);
    g_autofree char *known = process_output(
        WORDS("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"), NULL);
    return known && g_str_has_prefix(known, "http") ? g_strndup(known, strcspn(known, "\n")) : NULL;
}

static gboolean bootstrap(const Engine *engine, const char *suite, const char *name, GError **error)
{
    g_autoptr(ScratchFolder) context = scratch_folder_new(g_get_tmp_dir(), error);
    if (!context)
        return FALSE;
    g_autofree char *tarball = g_build_filename(context, IMPORTED_ARCHIVE, NULL);
    g_autofree char *mirror = debian_mirror();
    return process_run(WORDS("mmdebstrap", "--quiet", "--variant=apt", "--skip=output/dev",
                             "--dpkgopt=force-unsafe-io", "--dpkgopt=path-exclude=/usr/share/man/*",
                             "--dpkgopt=path-exclude=/usr/share/locale/*", "--", suite, tarball,
                             mirror),
                       error) &&
           import_archive(engine, context, name, error);
}

char *base_image_provide(const Engine *engine, const char *base, GError **error)
{
    if (engine_has_image(engine, base))
        return g_strdup(base);
    g_autofree char *suite = debian_suite(base);
    g_autofree char *own = suite ? g_strconcat("localhost/envgen-base:", suite, NULL) : NULL;
    if (own && engine_has_image(engine, own))
        return g_steal_pointer(&own);

    fprintf(stderr, "Pulling %s\n", base);
    g_autoptr(GError) refusal = NULL;
    if (engine_pull(engine, base, &refusal))
        return g_strdup(base);
    if (!own || process_caught_signal()) {
        g_set_error(error, ENVGEN_ERROR, ERROR_MACHINE,
                    "cannot pull %s, and only debian:SUITE can be made without a registry; load "
                    "the image, or change 'base'\n  %s",
                    base, refusal->message);
        return NULL;
    }

    fprintf(stderr, "%s\nMaking Debian %s with mmdebstrap instead, as %s\n", refusal->message,
            suite, own);
    if (!bootstrap(engine, suite, own, error)) {
        g_prefix_error(error, "cannot make a base image: ");
        return NULL;
    }
    return g_steal_pointer(&own);
}
