/* Reads the few fields of onnx.proto that describe a model's ports, operators and further files. */
#include "base/files.h"
#include "spec/message.h"
#include "spec/model-outline.h"

enum {
    MODEL_IR_VERSION = 1,
    MODEL_GRAPH = 7,
    MODEL_OPSET = 8,
    MODEL_FUNCTION = 25,
    OPSET_DOMAIN = 1,
    OPSET_VERSION = 2,
    FUNCTION_NAME = 1,
    FUNCTION_NODE = 7,
    FUNCTION_DOMAIN = 10,
    GRAPH_NODE = 1,
    GRAPH_INITIALIZER = 5,
    GRAPH_INPUT = 11,
    GRAPH_OUTPUT = 12,
    NODE_OPERATOR = 4,
    NODE_ATTRIBUTE = 5,
    NODE_DOMAIN = 7,
    ATTRIBUTE_TENSOR = 5,
    ATTRIBUTE_GRAPH = 6,
    WEIGHTS_NAME = 8,
    WEIGHTS_EXTERNAL_ENTRY = 13,
    WEIGHTS_IS_EXTERNAL = 14,
    ENTRY_KEY = 1,
    ENTRY_VALUE = 2,
    VALUE_NAME = 1,
    VALUE_TYPE = 2,
    TYPE_TENSOR = 1,
    TENSOR_ELEMENT = 1,
    TENSOR_SHAPE = 2,
    SHAPE_AXIS = 1,
    AXIS_LENGTH = 1,
    ELEMENT_FLOAT = 1,
    DEEPEST_GRAPH = 100, /* Runtimes read a third of that. */
};

/* Runtimes narrow ONNX's wider types as they see fit, so only float32 is certain. */
static void add_port(GPtrArray *ports, Message described)
{
    Message name = message_field(described, VALUE_NAME);
    Message type = message_field(message_field(described, VALUE_TYPE), TYPE_TENSOR);
    Tensor *port = tensors_add(ports, name.bytes, name.size);
    if (message_field(type, TENSOR_ELEMENT).number == ELEMENT_FLOAT) {
        port->kind = 'f';
        port->size = 4;
    }
    Message shape = message_field(type, TENSOR_SHAPE), axis;
    for (unsigned i = 0; i < MOST_AXES && message_take(&shape, SHAPE_AXIS, &axis); i++) {
        guint64 length = message_field(axis, AXIS_LENGTH).number;
        tensor_add_length(port, length > G_MAXINT64 ? 0 : length);
    }
}

/* Older models list their weights among the inputs. */
static gboolean add_ports(Message graph, const Outline *outline)
{
    g_autoptr(GHashTable) weights = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH_FIELD (tensor, graph, GRAPH_INITIALIZER)
        g_hash_table_add(weights, message_text(tensor, WEIGHTS_NAME));
    EACH_FIELD (input, graph, GRAPH_INPUT) {
        g_autofree char *name = message_text(input, VALUE_NAME);
        if (outline->inputs->len < MOST_PORTS && !g_hash_table_contains(weights, name))
            add_port(outline->inputs, input);
    }
    EACH_FIELD (output, graph, GRAPH_OUTPUT) {
        if (outline->outputs->len < MOST_PORTS)
            add_port(outline->outputs, output);
    }
    return outline->inputs->len < MOST_PORTS && outline->outputs->len < MOST_PORTS;
}

static void add_data_file(Message tensor, const Outline *outline)
{
    if (!message_field(tensor, WEIGHTS_IS_EXTERNAL).number)
        return;
    EACH_FIELD (entry, tensor, WEIGHTS_EXTERNAL_ENTRY) {
        g_autofree char *key = message_text(entry, ENTRY_KEY);
        if (g_str_equal(key, "location"))
            g_tree_insert(outline->data_files, message_text(entry, ENTRY_VALUE), NULL);
    }
}

/* What goes before an operator's name: nothing for ONNX's own, and otherwise "DOMAIN.". */
static char *prefix_in(Message message, unsigned number)
{
    g_autofree char *domain = message_text(message, number);
    return !*domain || g_str_equal(domain, "ai.onnx") ? g_strdup("")
                                                      : g_strconcat(domain, ".", NULL);
}

typedef struct {
    const Outline *outline;
    GHashTable *opsets; /* a prefix -> the version of its operators */
} Walk;

static void add_graph(const Walk *walk, Message graph, unsigned depth);

static void add_node(const Walk *walk, Message node, unsigned depth)
{
    g_autofree char *prefix = prefix_in(node, NODE_DOMAIN);
    g_autofree char *name = message_text(node, NODE_OPERATOR);
    outline_add_operator(walk->outline, g_strconcat(prefix, name, NULL),
                         GPOINTER_TO_SIZE(g_hash_table_lookup(walk->opsets, prefix)));
    EACH_FIELD (attribute, node, NODE_ATTRIBUTE) {
        add_data_file(message_field(attribute, ATTRIBUTE_TENSOR), walk->outline);
        if (depth < DEEPEST_GRAPH)
            add_graph(walk, message_field(attribute, ATTRIBUTE_GRAPH), depth + 1);
    }
}

static void add_graph(const Walk *walk, Message graph, unsigned depth)
{
    EACH_FIELD (tensor, graph, GRAPH_INITIALIZER)
        add_data_file(tensor, walk->outline);
    EACH_FIELD (node, graph, GRAPH_NODE)
        add_node(walk, node, depth);
}

/* A runtime needs the operators inside the model's own functions, and not those functions. */
static void add_operators(Message model, const Outline *outline)
{
    g_autoptr(GHashTable) opsets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH_FIELD (opset, model, MODEL_OPSET)
        g_hash_table_insert(opsets, prefix_in(opset, OPSET_DOMAIN),
                            GSIZE_TO_POINTER(message_field(opset, OPSET_VERSION).number));
    const Walk walk = {outline, opsets};
    add_graph(&walk, message_field(model, MODEL_GRAPH), 0);
    EACH_FIELD (function, model, MODEL_FUNCTION) {
        EACH_FIELD (node, function, FUNCTION_NODE)
            add_node(&walk, node, 0);
    }
    EACH_FIELD (function, model, MODEL_FUNCTION) {
        g_autofree char *prefix = prefix_in(function, FUNCTION_DOMAIN);
        g_autofree char *name = message_text(function, FUNCTION_NAME);
        g_autofree char *whole = g_strconcat(prefix, name, NULL);
        g_tree_remove(outline->operators, whole);
    }
    outline_add_operator(outline, g_strdup("opset"),
                         GPOINTER_TO_SIZE(g_hash_table_lookup(opsets, "")));
    outline_add_operator(outline, g_strdup("IR"), message_field(model, MODEL_IR_VERSION).number);
}

gboolean onnx_read_outline(GBytes *bytes, const Outline *outline)
{
    Message model = {bytes_text(bytes), g_bytes_get_size(bytes), 0};
    add_operators(model, outline);
    return add_ports(message_field(model, MODEL_GRAPH), outline);
}
