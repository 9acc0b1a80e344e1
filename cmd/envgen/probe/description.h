#pragma once

#include <glib.h>
#include <jansson.h>

/* Values for a profile, each with the reason for it, under some sentences about the whole. */
typedef struct Description Description;

Description *description_new(void);
void description_free(Description *description);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_free)

void description_note(Description *description, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes VALUE, which is NULL if it could not be made because its text is not UTF-8. KEY is a name
 * or SECTION.NAME; the keys of a section follow one another. */
void description_set(Description *description, const char *key, json_t *value, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);

/* Takes VALUE, which only JSON shows, since a profile has no key for it. */
void description_fact(Description *description, const char *key, json_t *value);

/* Fails if a value is text that a profile cannot hold. */
gboolean description_check(const Description *description, GError **error);

/* The caller frees either. */
char *description_yaml(const Description *description);
json_t *description_json(const Description *description);
