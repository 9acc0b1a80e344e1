#pragma once

#include "base/text.h"
#include "yaml/node.h"

typedef struct Schema Schema;

typedef struct {
    const char *key;
    const Schema *schema;
    gboolean required;
} Field;

/* What a value may be. Each member that is set admits one form, so a schema can admit several. */
struct Schema {
    const char *what;           /* completes "must be ..." */
    const char *pattern;        /* text, all of which matches this regular expression */
    const char *const *choices; /* text, one of these */
    gboolean boolean;           /* true or false, in any of YAML's spellings */
    const Schema *items;        /* a list; a lone item stands for a list of one */
    gboolean needs_items;       /* that list cannot be empty */
    const Field *fields;        /* a mapping with these keys; ends with an empty field */
    const Schema *values;       /* a mapping with any keys that match `keys` */
    const Schema *keys;
    gboolean anything; /* checked later, when more is known */
    gboolean secret;   /* no message quotes it */
};

#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0}})
#define LIST_OF(schema) (&(const Schema){.what = "a list, such as [a, b]", .items = (schema)})
#define SOME_OF(schema)                                                                            \
    (&(const Schema){.what = "a list, such as [a, b]", .items = (schema), .needs_items = TRUE})
#define MAPPING_OF(...)                                                                            \
    (&(const Schema){.what = "a mapping of KEY: VALUE", .fields = FIELDS(__VA_ARGS__)})
#define LIST_OF_MAPPINGS(example, keys)                                                            \
    LIST_OF((&(const Schema){.what = (example), .fields = (keys)}))
#define ONE_OF(...) (&(const Schema){.what = "one word", .choices = WORDS(__VA_ARGS__)})

extern const Schema schema_anything;
extern const Schema schema_boolean;
extern const Schema schema_format;
extern const Schema schema_line; /* one line of any text */
extern const Schema schema_name; /* of a recipe, an option or a suite */
extern const Schema schema_number;
extern const Schema schema_word;
extern const Schema schema_package; /* a Debian package's name */
extern const Schema schema_inner_path;
extern const Schema schema_sha256;
extern const Schema schema_url;
extern const Schema schema_version;
extern const Schema schema_archive_path; /* in the distribution's archive */
extern const Schema schema_artifact_name;
extern const Schema schema_cpe;
extern const Schema schema_commit;
extern const Schema schema_git_url;
extern const Schema schema_image;
extern const Schema schema_step;

/* Reports each way in which NODE breaks SCHEMA, calling it NAME, and returns whether it is sound.
 * On the way it spells booleans as true and false, and wraps lone items in lists. */
gboolean schema_check(const Schema *schema, Node *node, const char *name, Diagnostics *diagnostics);

/* Is TEXT one of YAML's spellings of VALUE? */
gboolean schema_is_boolean(const char *text, gboolean value);

/* Reports it unless MAPPING has just one of KEYS. */
void schema_check_has_one(const Node *mapping, const char *const *keys, Diagnostics *diagnostics);

/* Reports that WORD, a NOUN, is none of CHOICES, with the nearest spelling. */
void diagnose_unknown(Diagnostics *diagnostics, Location at, const char *noun, const char *word,
                      const char *const *choices);
