#include "base/diagnostics.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"

enum { MOST_REPORTED = 100 };

typedef struct {
    Location at;
    char *line;
} Diagnostic;

struct Diagnostics {
    GArray *kept;
    unsigned count;
};

static void diagnostic_clear(gpointer diagnostic)
{
    g_free(((Diagnostic *)diagnostic)->line);
}

Diagnostics *diagnostics_new(void)
{
    Diagnostics *diagnostics = g_new0(Diagnostics, 1);
    diagnostics->kept = g_array_new(FALSE, FALSE, sizeof(Diagnostic));
    g_array_set_clear_func(diagnostics->kept, diagnostic_clear);
    return diagnostics;
}

Diagnostics *diagnostics_copy(const Diagnostics *diagnostics)
{
    Diagnostics *copy = diagnostics_new();
    copy->count = diagnostics->count;
    EACH_VALUE (const Diagnostic, original, diagnostics->kept) {
        Diagnostic diagnostic = {original->at, g_strdup(original->line)};
        g_array_append_val(copy->kept, diagnostic);
    }
    return copy;
}

void diagnostics_free(Diagnostics *diagnostics)
{
    g_array_unref(diagnostics->kept);
    g_free(diagnostics);
}

void diagnose(Diagnostics *diagnostics, Location at, const char *format, ...)
{
    if (++diagnostics->count > MOST_REPORTED)
        return;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line =
        g_strdup_printf("%s:%u:%u: error: %s", at.file, at.line, at.column, message);
    Diagnostic diagnostic = {at, text_printable(line)};
    g_array_append_val(diagnostics->kept, diagnostic);
}

unsigned diagnostics_count(const Diagnostics *diagnostics)
{
    return diagnostics->count;
}

static int compare_places(gconstpointer left, gconstpointer right)
{
    const Location *a = &((const Diagnostic *)left)->at;
    const Location *b = &((const Diagnostic *)right)->at;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->line != b->line ? (int)a->line - (int)b->line : (int)a->column - (int)b->column;
}

char *diagnostics_format(Diagnostics *diagnostics)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_array_sort(diagnostics->kept, compare_places);
    for (unsigned i = 0; i < diagnostics->kept->len; i++) {
        char *line = g_array_index(diagnostics->kept, Diagnostic, i).line;
        if (g_hash_table_add(seen, line))
            g_string_append_printf(text, "%s\n", line);
    }
    if (diagnostics->count > MOST_REPORTED)
        g_string_append_printf(text, "and %u more errors\n", diagnostics->count - MOST_REPORTED);
    return g_string_free(text, FALSE);
}

gboolean diagnostics_pass(Diagnostics *diagnostics, const char *headline, GError **error)
{
    g_autofree char *mistakes = diagnostics_format(diagnostics);
    return !*mistakes || FAIL(error, ERROR_INPUT, "%s:\n%s", headline, g_strchomp(mistakes));
}
