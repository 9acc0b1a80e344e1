#include "base/text.h"

#include "base/error.h"

enum { LONGEST_COMPARED = 64 };

const char **words_join(const char *const *first, ...)
{
    GPtrArray *all = g_ptr_array_new();
    va_list lists;
    va_start(lists, first);
    for (const char *const *word = first; word; word = va_arg(lists, const char *const *)) {
        for (; *word; word++)
            g_ptr_array_add(all, (gpointer)*word);
    }
    va_end(lists);
    g_ptr_array_add(all, NULL);
    return (const char **)g_ptr_array_free(all, FALSE);
}

int text_compare(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer unused)
{
    return strcmp(left, right);
}

int text_compare_pointed(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer unused)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void texts_sort(GPtrArray *texts)
{
    g_ptr_array_sort_with_data(texts, text_compare_pointed, NULL);
}

gboolean texts_contain(const GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

gboolean text_matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

const char *text_after_bom(const char *text)
{
    return g_str_has_prefix(text, "\uFEFF") ? text + strlen("\uFEFF") : text;
}

char *text_find_group(const char *pattern, const void *bytes, size_t size)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!size || !g_regex_match_full(regex, bytes, (gssize)MIN(size, G_MAXINT), 0, 0, &match, NULL))
        return NULL;
    return g_match_info_fetch(match, 1);
}

char *text_shell_word(const char *text)
{
    const char *plain = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./+-";
    return *text && !text[strspn(text, plain)] ? g_strdup(text) : g_shell_quote(text);
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean passes_for_space = character != ' ' && g_unichar_isspace(character);
        if (g_unichar_isprint(character) && !passes_for_space)
            g_string_append_unichar(shown, character);
        else
            g_string_append_printf(shown, "\\u%04x", character);
    }
    return g_string_free(shown, FALSE);
}

char *text_list_some(const GPtrArray *texts)
{
    enum { MOST_NAMED = 3 };
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(texts->len, MOST_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)texts->pdata[i]);
    if (texts->len > MOST_NAMED)
        g_string_append_printf(list, " and %u more", texts->len - MOST_NAMED);
    return text_printable(list->str);
}

char *text_size(double bytes)
{
    g_autofree char *size = g_format_size((guint64)CLAMP(bytes, 0, G_MAXINT64));
    return g_utf8_normalize(size, -1, G_NORMALIZE_NFKC); /* for a plain space */
}

char *text_printable_lines(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autofree char *raw = g_strchomp(*line);
        *line = text_printable(raw);
    }
    return g_strjoinv("\n", lines);
}

char *text_dashed(const char *text)
{
    GString *dashed = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isalnum(*at))
            continue;
        if (dashed->len && !g_ascii_isalnum(at[-1]))
            g_string_append_c(dashed, '-');
        g_string_append_c(dashed, g_ascii_tolower(*at));
    }
    return g_string_free(dashed, FALSE);
}

char *text_duration(double seconds)
{
    int whole = (int)CLAMP(seconds + 0.5, 0, G_MAXINT);
    if (whole < 60)
        return g_strdup_printf("%d s", whole);
    return whole < 3600 ? g_strdup_printf("%d min %02d s", whole / 60, whole % 60)
                        : g_strdup_printf("%d h %02d min", whole / 3600, whole / 60 % 60);
}

static gboolean alike(char left, char right)
{
    return g_ascii_tolower(left) == g_ascii_tolower(right);
}

/* How many letters must be added, dropped, changed or swapped, blind to case. Both words are at
 * most LONGEST_COMPARED bytes long. */
static size_t distance(const char *from, const char *to)
{
    size_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    size_t rows = strlen(from);
    size_t columns = strlen(to);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t least = i + j;
            if (i && j) {
                least = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
                least = MIN(least, edits[i - 1][j - 1] + !alike(from[i - 1], to[j - 1]));
            }
            if (i > 1 && j > 1 && alike(from[i - 1], to[j - 2]) && alike(from[i - 2], to[j - 1]))
                least = MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    }
    return edits[rows][columns];
}

char *text_suggest(const char *word, const char *const *choices)
{
    if (!choices[0])
        return g_strdup("there are none, so remove it");

    const char *nearest = NULL;
    size_t least = (strlen(word) + 1) / 3 + 1;
    for (const char *const *choice = choices; *choice; choice++) {
        if (strlen(word) > LONGEST_COMPARED || strlen(*choice) > LONGEST_COMPARED)
            continue;
        size_t edits = distance(word, *choice);
        if (edits < least) {
            least = edits;
            nearest = *choice;
        }
    }
    if (nearest)
        return g_strdup_printf("did you mean '%s'?", nearest);

    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    return g_strdup_printf("use one of: %s", all);
}

char *text_fill(const char *fragment, const char *const *values, GError **error)
{
    /* The even parts are text and the odd ones are names, so values are never searched. */
    g_auto(GStrv) parts = g_regex_split_simple("@([A-Z_]+)@", fragment, 0, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; parts[i]; i++) {
        const char *const *value = values;
        while (i % 2 && *value && !g_str_equal(*value, parts[i]))
            value += 2;
        if (i % 2 && !*value) {
            g_set_error(error, ENVGEN_ERROR, ERROR_FAILED, "a fragment uses the unknown name @%s@",
                        parts[i]);
            return NULL;
        }
        g_string_append(text, i % 2 ? value[1] : parts[i]);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

GStrv text_words(const char *text)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) pieces = g_regex_split_simple("^#[^\\n]*|\\s", text_after_bom(text),
                                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    for (char **piece = pieces; *piece; piece++) {
        if (**piece)
            g_strv_builder_add(words, *piece);
    }
    return g_strv_builder_end(words);
}
