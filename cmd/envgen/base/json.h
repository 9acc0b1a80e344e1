#pragma once

#include <glib.h>
#include <jansson.h>

/* Loops over the items of ARRAY. Anything else, NULL included, has none. */
#define EACH_JSON(name, array)                                                                     \
    for (json_t *name##_all = (json_t *)(array), *name = NULL; name##_all; name##_all = NULL)      \
        for (size_t name##_at = 0; (name = json_array_get(name##_all, name##_at)); name##_at++)

/* The string under KEY, or "". OBJECT may be anything, or NULL. */
const char *member_text(const json_t *object, const char *key);

/* Likewise the number, or 0. */
double member_number(const json_t *object, const char *key);

/* JSON as envgen writes it to a file. The caller frees it. */
char *format_json(const json_t *json);
