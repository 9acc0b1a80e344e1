#include "input/output-formats.h"

#include "base/text.h"

const char *const output_format_names[] = {"deb", "oci", "zip", NULL};

static const OutputFormat formats[] = {
    {"deb", WORDS(".deb", ".dev.deb", ".debug.deb"), "binutils-multiarch dpkg-dev", TRUE},
    {"oci", WORDS(".oci.tar"), NULL, TRUE},
    {"zip", WORDS(".zip"), NULL, FALSE},
};

const OutputFormat *output_format(const char *name)
{
    const OutputFormat *format = formats;
    while (!g_str_equal(format->name, name))
        format++;
    return format;
}

GStrv output_formats_endings(gboolean with_checksums)
{
    g_autoptr(GStrvBuilder) endings = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        for (const char *const *ending = formats[i].endings; *ending; ending++) {
            g_autofree char *checksum = g_strconcat(*ending, ".sha256", NULL);
            g_strv_builder_add_many(endings, *ending, with_checksums ? checksum : NULL, NULL);
        }
    }
    return g_strv_builder_end(endings);
}
