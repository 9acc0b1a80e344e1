#include "probe/description.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"

enum { LINE_WIDTH = 100 };

typedef struct {
    char *section; /* or NULL */
    char *name;
    json_t *value;
    char *reason;
} Setting;

struct Description {
    GPtrArray *notes;
    GPtrArray *settings;
    json_t *facts;
};

static void setting_free(gpointer data)
{
    Setting *setting = data;
    g_free(setting->section);
    g_free(setting->name);
    json_decref(setting->value);
    g_free(setting->reason);
    g_free(setting);
}

Description *description_new(void)
{
    Description *description = g_new(Description, 1);
    *description = (Description){g_ptr_array_new_with_free_func(g_free),
                                 g_ptr_array_new_with_free_func(setting_free), json_object()};
    return description;
}

void description_free(Description *description)
{
    g_ptr_array_unref(description->notes);
    g_ptr_array_unref(description->settings);
    json_decref(description->facts);
    g_free(description);
}

/* Sentences name files, whose names must not break out of a comment. */
static G_GNUC_PRINTF(1, 0) char *sentence(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return text_printable(text);
}

void description_note(Description *description, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(description->notes, sentence(format, arguments));
    va_end(arguments);
}

void description_set(Description *description, const char *key, json_t *value, const char *format,
                     ...)
{
    const char *dot = strchr(key, '.');
    va_list arguments;
    va_start(arguments, format);
    Setting setting = {dot ? g_strndup(key, (size_t)(dot - key)) : NULL,
                       g_strdup(dot ? dot + 1 : key), value, sentence(format, arguments)};
    va_end(arguments);
    g_ptr_array_add(description->settings, g_memdup2(&setting, sizeof setting));
}

void description_fact(Description *description, const char *key, json_t *value)
{
    json_object_set_new(description->facts, key, value);
}

static gboolean is_one_line(json_t *value)
{
    if (json_is_string(value))
        return !g_regex_match_simple("\\p{Cc}", json_string_value(value), 0, 0);
    gboolean sound = value != NULL;
    for (size_t i = 0; i < json_array_size(value); i++)
        sound = sound && is_one_line(json_array_get(value, i));
    for (void *pair = json_object_iter(value); pair; pair = json_object_iter_next(value, pair))
        sound = sound && is_one_line(json_object_iter_value(pair));
    return sound;
}

gboolean description_check(const Description *description, GError **error)
{
    EACH (const Setting, setting, description->settings) {
        if (!is_one_line(setting->value))
            return FAIL(error, ERROR_INPUT,
                        "the path for '%s' is not one line of UTF-8, which a profile needs; rename "
                        "it, or link to it under a plainer name",
                        setting->name);
    }
    return TRUE;
}

/* Only words that no YAML reader takes for anything else go without quotes. */
static void append_text(GString *yaml, const char *text)
{
    if (g_regex_match_simple("^(?!(null|true|false|yes|no|on|off|y|n)$)-?[a-z][-+a-z0-9]*$", text,
                             0, 0)) {
        g_string_append(yaml, text);
        return;
    }
    g_string_append_c(yaml, '"');
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '"' || character == '\\')
            g_string_append_c(yaml, '\\');
        if (character == ' ' || (g_unichar_isprint(character) && !g_unichar_isspace(character)))
            g_string_append_unichar(yaml, character);
        else
            g_string_append_printf(yaml, "\\U%08x", character);
    }
    g_string_append_c(yaml, '"');
}

/* Lists are never empty. */
static void append_value(GString *yaml, json_t *value)
{
    if (json_is_string(value)) {
        append_text(yaml, json_string_value(value));
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            g_string_append(yaml, i ? ", " : "[");
            append_value(yaml, json_array_get(value, i));
        }
        g_string_append_c(yaml, ']');
    } else if (json_is_object(value)) {
        void *first = json_object_iter(value);
        g_string_append_c(yaml, '{');
        for (void *pair = first; pair; pair = json_object_iter_next(value, pair)) {
            g_string_append_printf(yaml, "%s%s: ", pair == first ? "" : ", ",
                                   json_object_iter_key(pair));
            append_value(yaml, json_object_iter_value(pair));
        }
        g_string_append_c(yaml, '}');
    } else if (json_is_boolean(value)) {
        g_string_append(yaml, json_is_true(value) ? "true" : "false");
    } else {
        g_string_append_printf(yaml, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    }
}

static void append_comment(GString *yaml, const char *indent, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", 0);
    for (char **word = words; *word; g_string_append_c(yaml, '\n')) {
        size_t start = yaml->len;
        g_string_append_printf(yaml, "%s# %s", indent, *word++);
        while (*word && yaml->len - start + strlen(*word) < LINE_WIDTH)
            g_string_append_printf(yaml, " %s", *word++);
    }
}

char *description_yaml(const Description *description)
{
    GString *yaml = g_string_new(NULL);
    EACH (const char, note, description->notes)
        append_comment(yaml, "", note);

    const char *section = NULL;
    EACH (const Setting, setting, description->settings) {
        const char *indent = setting->section ? "  " : "";
        if (!setting->section)
            g_string_append_c(yaml, '\n');
        else if (g_strcmp0(section, setting->section) != 0)
            g_string_append_printf(yaml, "\n%s:\n", setting->section);
        section = setting->section;
        append_comment(yaml, indent, setting->reason);
        g_string_append_printf(yaml, "%s%s: ", indent, setting->name);
        append_value(yaml, setting->value);
        g_string_append_c(yaml, '\n');
    }
    return g_string_free(yaml, FALSE);
}

static void set_within(json_t *object, const Setting *setting, json_t *value)
{
    if (setting->section && !json_object_get(object, setting->section))
        json_object_set_new(object, setting->section, json_object());
    json_object_set_new(setting->section ? json_object_get(object, setting->section) : object,
                        setting->name, value);
}

json_t *description_json(const Description *description)
{
    json_t *whole = json_copy(description->facts);
    json_t *reasons = json_object();
    json_t *notes = json_array();
    EACH (const Setting, setting, description->settings) {
        set_within(whole, setting, json_incref(setting->value));
        set_within(reasons, setting, json_string(setting->reason));
    }
    EACH (const char, note, description->notes)
        json_array_append_new(notes, json_string(note));
    json_object_set_new(whole, "sources", reasons);
    json_object_set_new(whole, "notes", notes);
    return whole;
}
