#include "base/json.h"

const char *member_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double member_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

char *format_json(const json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_INDENT(2));
    return g_strconcat(text, "\n", NULL);
}
