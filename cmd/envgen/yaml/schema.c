#include "yaml/schema.h"

#include "base/text.h"

const Schema schema_anything = {.anything = TRUE};
const Schema schema_boolean = {.what = "true or false", .boolean = TRUE};
const Schema schema_format = {.what = "1", .pattern = "1"};
const Schema schema_line = {.what = "one line of text", .pattern = "[^\\p{Cc}]{1,1000}"};
const Schema schema_name = {
    .what = "a name of lower-case letters, digits and dashes, such as my-app",
    .pattern = "[a-z][a-z0-9]*(-[a-z0-9]+){0,9}",
};
const Schema schema_number = {
    .what = "a number",
    .pattern = "[-+]?([0-9]{1,20}(\\.[0-9]{0,30})?|\\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?",
};
const Schema schema_word = {
    .what = "one word of letters, digits and ._+-",
    .pattern = "[A-Za-z0-9][A-Za-z0-9._+-]*",
};
const Schema schema_package = {
    .what = "a Debian package's name, such as libc6",
    .pattern = "[a-z0-9][a-z0-9+.-]*[a-z0-9+]",
};
const Schema schema_inner_path = {
    .what = "a plain relative path that stays inside its folder, with no ./ and no / at its end",
    .pattern = "(?![-/ ])(?!(.*/)?\\.{0,2}(/|$))[^\\p{Cc}\\\\]{1,1000}",
};
const Schema schema_sha256 = {
    .what = "64 lower-case hexadecimal digits, as sha256sum prints them",
    .pattern = "[0-9a-f]{64}",
};
const Schema schema_url = {
    .what = "an http or https address, with no password in it",
    .pattern = "https?://[^/@\\s]+/[!-~]+",
};
const Schema schema_version = {
    .what = "a version, such as 23.08",
    .pattern = "[A-Za-z0-9][A-Za-z0-9.+~_-]*",
};
const Schema schema_archive_path = {
    .what = "a path in Debian's archive, such as pool/main/z/zlib/zlib_1.3.orig.tar.xz",
    .pattern = "pool/[!-~]+",
};
const Schema schema_artifact_name = {
    .what = "a 'name:' that suits a file: at most 60 characters, no slash, and no . or - first",
    .pattern = "[^-./\\\\\\p{C}][^/\\\\\\p{C}]{0,59}",
};
const Schema schema_cpe = {
    .what = "a CPE's vendor and product, such as gnu:glibc",
    .pattern = "[a-z0-9._-]{1,100}:[a-z0-9._-]{1,100}",
};
const Schema schema_commit = {
    .what = "a commit's whole hash, of 40 lower-case hexadecimal digits",
    .pattern = "[0-9a-f]{40}",
};
const Schema schema_git_url = {
    .what = "an https, http, ssh or file address, with no password or ?query in it",
    .pattern = "(?!http.*\\?)(https?://[^/@\\s]+|ssh://([\\w.-]+@)?\\w[^/@\\s]*|file://)/[!-~]+",
};
const Schema schema_image = {
    .what = "an image's name, such as debian:trixie-slim",
    .pattern = "[a-z0-9][A-Za-z0-9._/:@-]{0,254}",
};
const Schema schema_step = {.what = "a step's name", .pattern = "[a-z][a-z0-9-]*"};

void diagnose_unknown(Diagnostics *diagnostics, Location at, const char *noun, const char *word,
                      const char *const *choices)
{
    g_autofree char *advice = text_suggest(word, choices);
    diagnose(diagnostics, at, "unknown %s '%.80s'; %s", noun, word, advice);
}

/* Compiling a pattern costs far more than matching it, so each is compiled once. */
static const GRegex *regex_of(const char *pattern)
{
    static GData *compiled;
    GRegex *regex = g_datalist_get_data(&compiled, pattern);
    if (!regex) {
        g_autofree char *whole = g_strdup_printf("\\A(?:%s)\\z", pattern);
        regex = g_regex_new(whole, 0, 0, NULL);
        g_datalist_set_data(&compiled, pattern, regex);
    }
    return regex;
}

static gboolean matches(const char *pattern, const char *text)
{
    return g_utf8_validate(text, -1, NULL) && g_regex_match(regex_of(pattern), text, 0, NULL);
}

gboolean schema_is_boolean(const char *text, gboolean value)
{
    g_autofree char *word = g_ascii_strdown(text, -1);
    return g_strv_contains(value ? WORDS("true", "yes", "on") : WORDS("false", "no", "off"), word);
}

static gboolean normalise_boolean(Node *node)
{
    gboolean is_true = schema_is_boolean(node->text, TRUE);
    if (!is_true && !schema_is_boolean(node->text, FALSE))
        return FALSE;
    g_free(node->text);
    node->text = g_strdup(is_true ? "true" : "false");
    node->literal = TRUE;
    return TRUE;
}

/* Mistakes end up in logs and reports, so an address is shown without its login and its query. */
static char *without_login(const char *text)
{
    const char *scheme = strstr(text, "://");
    if (!scheme)
        return g_strdup(text);
    int plain = (int)(scheme - text + strlen("://"));
    const char *query = text + plain + strcspn(text + plain, "?");
    const char *at = g_strrstr_len(scheme, query - scheme, "@");
    const char *host = at ? at : text + plain;
    return g_strdup_printf("%.*s%s%.*s%s", plain, text, at ? "..." : "", (int)(query - host), host,
                           *query ? "?..." : "");
}

static void check_text(const Schema *schema, Node *node, const char *name, Diagnostics *diagnostics)
{
    if (schema->choices) {
        if (g_strv_contains(schema->choices, node->text))
            return;
        g_autofree char *advice = text_suggest(node->text, schema->choices);
        diagnose(diagnostics, node->at, "%s cannot be '%.80s'; %s", name, node->text,
                 strchr(node->text, ',') ? "write a list in brackets, as [a, b]" : advice);
    } else if (schema->boolean ? !normalise_boolean(node) : !matches(schema->pattern, node->text)) {
        g_autofree char *shown = schema->secret ? g_strdup("...") : without_login(node->text);
        diagnose(diagnostics, node->at, "%s cannot be '%.80s'; write %s", name, shown,
                 schema->what);
    }
}

static void check_fields(const Field *fields, Node *node, const char *name,
                         Diagnostics *diagnostics)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Field *field = fields; field->key; field++) {
        g_strv_builder_add(builder, field->key);
        Node *value = node_get(node, field->key);
        if (value)
            schema_check(field->schema, value, field->key, diagnostics);
        else if (field->required)
            diagnose(diagnostics, node->at, "%s has no '%s'; add it, as %s", name, field->key,
                     field->schema->what);
    }

    g_auto(GStrv) keys = g_strv_builder_end(builder);
    EACH (const Node, value, node->children) {
        if (!g_strv_contains((const char *const *)keys, value->key))
            diagnose_unknown(diagnostics, value->key_at, "key", value->key,
                             (const char *const *)keys);
    }
}

static void check_entries(const Schema *schema, Node *node, const char *name,
                          Diagnostics *diagnostics)
{
    g_autofree char *key_name = g_strconcat("a key of ", name, NULL);
    EACH (Node, value, node->children) {
        g_autoptr(Node) key = node_new_text(value->key, value->key_at);
        schema_check(schema->keys, key, key_name, diagnostics);
        schema_check(schema->values, value, value->key, diagnostics);
    }
}

static void wrap_in_list(Node *node)
{
    Node *item = node_copy(node);
    g_clear_pointer(&item->key, g_free);
    g_clear_pointer(&node->text, g_free);
    g_ptr_array_set_size(node->children, 0);
    g_ptr_array_add(node->children, item);
    node->kind = NODE_LIST;
}

gboolean schema_check(const Schema *schema, Node *node, const char *name, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    if (schema->anything)
        return TRUE;

    if (node->kind == NODE_TEXT && (schema->pattern || schema->choices || schema->boolean)) {
        check_text(schema, node, name, diagnostics);
    } else if (node->kind == NODE_MAPPING && schema->fields) {
        check_fields(schema->fields, node, name, diagnostics);
    } else if (node->kind == NODE_MAPPING && schema->values) {
        check_entries(schema, node, name, diagnostics);
    } else if (node->kind != NODE_NULL && schema->items) {
        if (node->kind != NODE_LIST)
            wrap_in_list(node);
        if (schema->needs_items && !node->children->len)
            diagnose(diagnostics, node->at, "%s cannot be empty; give it at least one item", name);
        EACH (Node, item, node->children)
            schema_check(schema->items, item, name, diagnostics);
    } else {
        static const char *const kinds[] = {"empty", "text", "a list", "a mapping"};
        diagnose(diagnostics, node->at, "%s cannot be %s; write %s", name, kinds[node->kind],
                 schema->what);
    }
    return diagnostics_count(diagnostics) == before;
}

void schema_check_has_one(const Node *mapping, const char *const *keys, Diagnostics *diagnostics)
{
    unsigned count = 0;
    for (const char *const *key = keys; *key; key++)
        count += node_get(mapping, *key) != NULL;
    g_autofree char *all = g_strjoinv(", ", (char **)keys);
    if (count != 1)
        diagnose(diagnostics, mapping->at, "this is of no one kind; give it just one of: %s", all);
}
