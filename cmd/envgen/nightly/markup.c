#include "nightly/markup.h"

#include "base/text.h"

/* GLib would write a control character as a reference, which XML 1.0 forbids. */
static char *escape(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autofree char *raw = *line;
        g_autofree char *printable = text_printable(raw);
        *line = g_markup_escape_text(printable, -1);
    }
    return g_strjoinv("\n", lines);
}

void markup_append(GString *document, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_auto(GStrv) pieces = g_strsplit(format, "%s", 0);
    for (char **piece = pieces; *piece; piece++) {
        g_autofree char *text = escape(piece[1] ? va_arg(arguments, const char *) : "");
        g_string_append(document, *piece);
        g_string_append(document, text);
    }
    va_end(arguments);
}
