#include "artifact/sizes.h"
#include "compare/diff.h"

enum { MOST_LINES = 40, MOST_SYMBOLS = 10, LONGEST_VALUE = 200 };

typedef void (*Printer)(GString *text, const json_t *item);

static void append_items(GString *text, const json_t *items, size_t most, Printer print,
                         const char *indent)
{
    for (size_t i = 0; i < MIN(json_array_size(items), most); i++) {
        g_string_append(text, indent);
        print(text, json_array_get(items, i));
    }
    if (json_array_size(items) > most)
        g_string_append_printf(text, "%s... and %zu more; --json lists all\n", indent,
                               json_array_size(items) - most);
}

static void append_section(GString *text, const char *title, const json_t *items, Printer print)
{
    if (json_array_size(items))
        g_string_append_printf(text, "\n%s\n", title);
    append_items(text, items, MOST_LINES, print, "  ");
}

static void append_cut(GString *text, const char *value)
{
    gboolean is_long = g_utf8_strlen(value, -1) > LONGEST_VALUE;
    g_string_append_len(text, value,
                        is_long ? g_utf8_offset_to_pointer(value, LONGEST_VALUE) - value : -1);
    g_string_append(text, is_long ? "..." : "");
}

static void print_line(GString *text, const json_t *line)
{
    g_string_append_printf(text, "%s\n", json_string_value(line));
}

static void print_symbol(GString *text, const json_t *symbol)
{
    append_cut(text, json_string_value(symbol));
    g_string_append_c(text, '\n');
}

static void start_change(GString *text, const json_t *change)
{
    g_string_append_printf(text, "%-8s ", member_text(change, "change"));
    append_cut(text, member_text(change, "name"));
}

static void print_name(GString *text, const json_t *change)
{
    start_change(text, change);
    g_string_append_c(text, '\n');
}

static void append_value(GString *text, const json_t *value)
{
    if (json_is_string(value))
        append_cut(text, json_string_value(value));
    else if (json_object_get(value, "link"))
        g_string_append_printf(text, "a link to %s", member_text(value, "link"));
    else if (json_is_object(value))
        g_string_append_printf(text, "%" JSON_INTEGER_FORMAT " bytes%s",
                               json_integer_value(json_object_get(value, "size")),
                               json_is_true(json_object_get(value, "executable")) ? ", executable"
                                                                                  : "");
}

static void print_change(GString *text, const json_t *change)
{
    start_change(text, change);
    g_string_append(text, ": ");
    append_value(text, json_object_get(change, "a"));
    if (g_str_equal(member_text(change, "change"), "changed"))
        g_string_append(text, " -> ");
    append_value(text, json_object_get(change, "b"));
    g_string_append_c(text, '\n');
}

static void print_size(GString *text, const json_t *change)
{
    g_autofree char *line = sizes_describe_change(change);
    g_string_append_printf(text, "%s\n", line);
}

static void print_library(GString *text, const json_t *library)
{
    const json_t *gained = json_object_get(library, "gained");
    const json_t *lost = json_object_get(library, "lost");
    g_string_append_printf(text, "%s: %zu gained, %zu lost\n", member_text(library, "library"),
                           json_array_size(gained), json_array_size(lost));
    append_items(text, lost, MOST_SYMBOLS, print_symbol, "    - ");
    append_items(text, gained, MOST_SYMBOLS, print_symbol, "    + ");
}

static void append_inputs(GString *text, const json_t *inputs)
{
    static const struct {
        const char *kind;
        const char *title;
        Printer print;
    } sections[] = {
        {"profile", "Profile", print_change},    {"components", "Components", print_change},
        {"packages", "Packages", print_change},  {"commits", "Commits", print_change},
        {"local", "Local inputs", print_change}, {"steps", "Step scripts and recipes", print_name},
    };
    size_t length = text->len;
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        append_section(text, sections[i].title, json_object_get(inputs, sections[i].kind),
                       sections[i].print);
    if (text->len == length)
        g_string_append(text, "\nNo input that was compared differs.\n");
}

char *artifact_diff_text(const json_t *difference)
{
    const json_t *a = json_object_get(difference, "a");
    const json_t *b = json_object_get(difference, "b");
    if (json_is_true(json_object_get(difference, "identical")))
        return g_strdup_printf("Identical: sha256 %s\n", member_text(a, "sha256"));

    GString *text = g_string_new(NULL);
    g_string_printf(text, "A  %s  %s\nB  %s  %s\n", member_text(a, "sha256"),
                    member_text(a, "path"), member_text(b, "sha256"), member_text(b, "path"));
    if (!g_str_equal(member_text(a, "name"), member_text(b, "name")))
        g_string_append_printf(text, "\nThe top folder: %s -> %s\n", member_text(a, "name"),
                               member_text(b, "name"));
    if (json_is_true(json_object_get(difference, "archive-only"))) {
        g_string_append(text, "\nNo file differs, only the archive's own bytes: its compression, "
                              "or its members' order, dates, owners, modes or folders.\n");
        return g_string_free(text, FALSE);
    }
    append_inputs(text, json_object_get(difference, "inputs"));
    append_section(text, "Files", json_object_get(difference, "files"), print_change);
    append_section(text, "Sizes of libraries", json_object_get(difference, "sizes"), print_size);
    append_section(text, "Exported symbols", json_object_get(difference, "symbols"), print_library);
    append_section(text, "Required of the board", json_object_get(difference, "requirements"),
                   print_change);
    append_section(text, "Not compared", json_object_get(difference, "not-compared"), print_line);
    return g_string_free(text, FALSE);
}
