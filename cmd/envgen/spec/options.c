#include "spec/options.h"

static const Schema choice_schema = {.what = "one word", .pattern = "[A-Za-z0-9_.+-]+"};
static const Schema default_schema = {.what = "a value of the option's type", .anything = TRUE};
static const Schema text_schema = {.what = "one line of text", .pattern = "[^\\p{Cc}]{0,1000}"};

const Schema options_schema = {
    .what = "a mapping of names to declarations",
    .keys = &schema_name,
    .values =
        MAPPING_OF({"type", ONE_OF("bool", "choice", "list", "text"), TRUE},
                   {"default", &default_schema, TRUE}, {"choices", LIST_OF(&choice_schema), FALSE},
                   {"at-least-one", &schema_boolean, FALSE}, {"summary", &schema_line, FALSE}),
};

const Schema condition_schema = {
    .what = "a condition, such as {backends: neon}",
    .needs_items = TRUE,
    .items =
        &(const Schema){
            .what = "a condition, such as {backends: neon}",
            .keys = &schema_name,
            .values = &schema_anything,
        },
};

static gboolean has_type(const Node *option, const char *type)
{
    return g_str_equal(node_text(option, "type", ""), type);
}

/* How many values of an option's type something holds. */
typedef enum { ONE, SOME, ANY_NUMBER } Form;

static void describe(OptionSchema *schema, const Node *option, Form form)
{
    schema->choices = node_words(node_get(option, "choices"));
    schema->item = (Schema){.what = "one word", .choices = schema->choices};
    if (has_type(option, "bool"))
        schema->item = schema_boolean;
    else if (has_type(option, "text"))
        schema->item = text_schema;
    Schema several = {
        .what = "a list, such as [a, b]", .items = &schema->item, .needs_items = form == SOME};
    schema->whole = form == ONE ? schema->item : several;
}

void option_schema_init(OptionSchema *schema, const Node *option)
{
    Form list = node_is_true(option, "at-least-one") ? SOME : ANY_NUMBER;
    describe(schema, option, has_type(option, "list") ? list : ONE);
}

void option_schema_clear(OptionSchema *schema)
{
    g_free(schema->choices);
}

static gboolean check_value(const Node *option, Node *value, Diagnostics *diagnostics)
{
    g_auto(OptionSchema) schema = {0};
    option_schema_init(&schema, option);
    return schema_check(&schema.whole, value, option->key, diagnostics);
}

void options_check_declarations(Node *declared, Diagnostics *diagnostics)
{
    if (!declared)
        return;
    EACH (Node, option, declared->children) {
        gboolean takes_choices = has_type(option, "choice") || has_type(option, "list");
        if (g_str_equal(option->key, "version"))
            diagnose(diagnostics, option->key_at, "'version' picks the release; rename the option");
        else if (takes_choices != (node_get(option, "choices") != NULL))
            diagnose(diagnostics, option->key_at, "a %s option %s", node_text(option, "type", ""),
                     takes_choices ? "needs 'choices'; add them" : "has no 'choices'; remove them");
        else
            check_value(option, node_get(option, "default"), diagnostics);
    }
}

static const Node *find_option(const Node *declared, const Node *value, Diagnostics *diagnostics)
{
    const Node *option = node_get(declared, value->key);
    if (!option) {
        g_autofree const char **names = node_words(declared);
        diagnose_unknown(diagnostics, value->key_at, "option", value->key, names);
    }
    return option;
}

void options_check_values(const Node *declared, Node *given, Diagnostics *diagnostics)
{
    for (unsigned i = given->children->len; i-- > 0;) {
        Node *value = given->children->pdata[i];
        const Node *option = find_option(declared, value, diagnostics);
        if (!option || value->kind == NODE_NULL || !check_value(option, value, diagnostics))
            g_ptr_array_remove_index(given->children, i);
    }
}

/* The order in which a list was written, and repeats in it, must not cause a rebuild. */
static Node *in_declared_order(const Node *option, const Node *list)
{
    Node *ordered = node_new(NODE_LIST, list->at);
    EACH (const Node, choice, node_children(option, "choices")) {
        const Node *item = node_find_item(list, choice->text);
        if (item)
            g_ptr_array_add(ordered->children, node_copy(item));
    }
    return ordered;
}

void options_complete(const Node *declared, Node *values)
{
    if (!declared)
        return;
    EACH (const Node, option, declared->children) {
        const Node *given = node_get(values, option->key);
        const Node *value = given ? given : node_get(option, "default");
        Node *final =
            value->kind == NODE_LIST ? in_declared_order(option, value) : node_copy(value);
        node_remove(values, option->key);
        node_set(values, option->key, final);
    }
}

void condition_check(const Node *declared, Node *condition, Diagnostics *diagnostics)
{
    if (!condition)
        return;
    EACH (Node, alternative, condition->children) {
        EACH (Node, wanted, alternative->children) {
            const Node *option = find_option(declared, wanted, diagnostics);
            if (!option)
                continue;
            g_auto(OptionSchema) schema = {0};
            describe(&schema, option, SOME);
            schema_check(&schema.whole, wanted, option->key, diagnostics);
        }
    }
}

static const Node *find_wanted(const Node *wanted, const Node *value)
{
    EACH (const Node, item, wanted->children) {
        if (value->kind == NODE_LIST && node_find_item(value, item->text))
            return node_find_item(value, item->text);
        if (g_strcmp0(value->text, item->text) == 0)
            return value;
    }
    return NULL;
}

const Node *condition_holds(const Node *condition, const Node *values)
{
    if (!condition)
        return values;
    EACH (const Node, alternative, condition->children) {
        const Node *decider = values;
        EACH (const Node, wanted, alternative->children)
            decider = decider ? find_wanted(wanted, node_get(values, wanted->key)) : NULL;
        if (decider)
            return decider;
    }
    return NULL;
}

char *condition_describe(const Node *condition)
{
    GString *words = g_string_new(NULL);
    EACH (const Node, alternative, condition->children) {
        const char *joint = words->len ? ", or " : "";
        EACH (const Node, wanted, alternative->children) {
            g_autofree char *values = node_join(wanted, " or ");
            g_string_append_printf(words, "%s%s: %s", joint, wanted->key, values);
            joint = " and ";
        }
    }
    return g_string_free(words, FALSE);
}
