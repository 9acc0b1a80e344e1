#include "spec/model-outline.h"

#include "base/files.h"
#include "base/text.h"
#include "spec/model-files.h"
#include "spec/origin.h"

static const struct {
    const char *ending;
    gboolean (*read)(GBytes *model, const Outline *outline);
} formats[] = {
    {"onnx", onnx_read_outline},
    {"tflite", tflite_read_outline},
};

Outline model_outline_of(const char *format, GBytes *model)
{
    Outline outline = {tensors_new(), tensors_new(),
                       g_tree_new_full(text_compare, NULL, g_free, NULL),
                       g_tree_new_full(text_compare, NULL, g_free, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_str_equal(format, formats[i].ending) && formats[i].read(model, &outline) &&
            outline.outputs->len)
            return outline;
    }
    outline_clear(&outline);
    return outline;
}

Outline model_outline(const Node *path)
{
    g_autofree char *located = origin_locate(path);
    g_autofree char *format = model_file_ending(path);
    g_autoptr(GBytes) model = file_map(located, NULL);
    return model ? model_outline_of(format, model) : (Outline){0};
}

char *model_outline_endings(void)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(text, "%s.%s", i ? " or " : "", formats[i].ending);
    return g_string_free(text, FALSE);
}

void outline_clear(Outline *outline)
{
    g_clear_pointer(&outline->inputs, g_ptr_array_unref);
    g_clear_pointer(&outline->outputs, g_ptr_array_unref);
    g_clear_pointer(&outline->operators, g_tree_unref);
    g_clear_pointer(&outline->data_files, g_tree_unref);
}

void outline_add_operator(const Outline *outline, char *name, guint64 version)
{
    gsize known = GPOINTER_TO_SIZE(g_tree_lookup(outline->operators, name));
    g_tree_insert(outline->operators, name, GSIZE_TO_POINTER(MAX(known, MIN(version, G_MAXINT))));
}
