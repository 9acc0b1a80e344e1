/* Reads the few tables of TF Lite's schema.fbs that describe a model's ports and operators. */
#include "base/files.h"
#include "base/text.h"
#include "spec/model-outline.h"

enum {
    MODEL_OPERATOR_CODES = 1,
    MODEL_SUBGRAPHS = 2,
    CODE_IN_A_BYTE = 0,
    CODE_CUSTOM_NAME = 1,
    CODE_VERSION = 2,
    CODE_NUMBER = 3,
    SUBGRAPH_TENSORS = 0,
    SUBGRAPH_INPUTS = 1,
    SUBGRAPH_OUTPUTS = 2,
    TENSOR_SHAPE = 0,
    TENSOR_TYPE = 1,
    TENSOR_NAME = 3,
    TENSOR_SHAPE_SIGNATURE = 7,
    LONGEST_NAME = 4096,
};

/* By TensorType, in NumPy's letters. */
static const char types[][3] = {
    [0] = "f4", [1] = "f2", [2] = "i4",  [3] = "u1",  [4] = "i8",  [6] = "b1",
    [7] = "i2", [9] = "i1", [10] = "f8", [12] = "u8", [15] = "u4", [16] = "u2",
};

/* A read outside it gives 0, and marks it as damaged. Place 0 stands for what is absent. */
typedef struct {
    const char *bytes;
    size_t size;
    gboolean damaged;
} Buffer;

static guint32 number(Buffer *buffer, guint64 place, unsigned size)
{
    guint32 value = 0;
    if (place <= buffer->size && size <= buffer->size - place)
        memcpy(&value, buffer->bytes + place, size);
    else
        buffer->damaged = TRUE;
    return GUINT32_FROM_LE(value);
}

static guint64 follow(Buffer *buffer, guint64 place)
{
    return place ? place + number(buffer, place, 4) : 0;
}

/* A table starts with the way back to its index: two sizes, and then each field's offset. */
static guint64 field(Buffer *buffer, guint64 table, unsigned which)
{
    guint64 index = table - (guint64)(gint32)number(buffer, table, 4), slot = 4 + 2 * which;
    guint32 offset = slot < number(buffer, index, 2) ? number(buffer, index + slot, 2) : 0;
    return offset ? table + offset : 0;
}

/* The place of a vector's first item, or of a string's first byte, and their COUNT up to MOST. */
static guint64 vector(Buffer *buffer, guint64 table, unsigned which, guint32 most, guint64 *count)
{
    guint64 place = follow(buffer, field(buffer, table, which));
    *count = place ? number(buffer, place, 4) : 0;
    buffer->damaged |= *count > most || place + 4 + *count > buffer->size;
    if (buffer->damaged)
        *count = 0;
    return *count ? place + 4 : 0;
}

/* An input keeps the shape that it was saved with. An output's is only known after a run where its
 * signature has a -1. */
static void add_port(Buffer *buffer, guint64 tensor, gboolean is_output, GPtrArray *ports)
{
    guint64 count = 0, name = vector(buffer, tensor, TENSOR_NAME, LONGEST_NAME, &count);
    Tensor *port = tensors_add(ports, buffer->bytes + name, count);
    guint64 typed = field(buffer, tensor, TENSOR_TYPE), type = typed ? number(buffer, typed, 1) : 0;
    if (type < G_N_ELEMENTS(types) && *types[type]) {
        port->kind = types[type][0];
        port->size = (unsigned)(types[type][1] - '0');
    }
    guint64 shape =
        is_output ? vector(buffer, tensor, TENSOR_SHAPE_SIGNATURE, MOST_AXES, &count) : 0;
    if (!shape)
        shape = vector(buffer, tensor, TENSOR_SHAPE, MOST_AXES, &count);
    for (guint64 i = 0; i < count; i++) {
        guint32 length = number(buffer, shape + 4 * i, 4);
        tensor_add_length(port, length > G_MAXINT32 ? 0 : length);
    }
}

static void add_ports(Buffer *buffer, guint64 subgraph, unsigned which, GPtrArray *ports)
{
    guint64 known = 0, tensors = vector(buffer, subgraph, SUBGRAPH_TENSORS, G_MAXUINT32, &known);
    guint64 count = 0, indices = vector(buffer, subgraph, which, MOST_PORTS, &count);
    for (guint64 i = 0; i < count; i++) {
        guint64 index = number(buffer, indices + 4 * i, 4);
        buffer->damaged |= index >= known;
        add_port(buffer, follow(buffer, tensors + 4 * index), which == SUBGRAPH_OUTPUTS, ports);
    }
}

static guint32 scalar(Buffer *buffer, guint64 table, unsigned which, unsigned size)
{
    guint64 place = field(buffer, table, which);
    return place ? number(buffer, place, size) : 0;
}

/* BUILT_IN has their names in the order of their numbers, which once had to fit into a byte. */
static char *operator_name(Buffer *buffer, guint64 code, GStrv built_in)
{
    guint64 length = 0, custom = vector(buffer, code, CODE_CUSTOM_NAME, LONGEST_NAME, &length);
    guint32 which =
        MAX(scalar(buffer, code, CODE_IN_A_BYTE, 1), scalar(buffer, code, CODE_NUMBER, 4));
    if (which >= g_strv_length(built_in))
        return g_strdup_printf("built-in operator %u", which);
    return g_str_equal(built_in[which], "CUSTOM") ? g_strndup(buffer->bytes + custom, length)
                                                  : g_strdup(built_in[which]);
}

static void add_operators(Buffer *buffer, const Outline *outline)
{
    g_auto(GStrv) built_in = text_words(file_template("formats/tflite_operators.txt"));
    guint64 count = 0;
    guint64 codes = vector(buffer, number(buffer, 0, 4), MODEL_OPERATOR_CODES, MOST_PORTS, &count);
    for (guint64 i = 0; i < count; i++) {
        guint64 code = follow(buffer, codes + 4 * i);
        outline_add_operator(outline, operator_name(buffer, code, built_in),
                             scalar(buffer, code, CODE_VERSION, 4));
    }
}

gboolean tflite_read_outline(GBytes *model, const Outline *outline)
{
    Buffer buffer = {bytes_text(model), g_bytes_get_size(model), FALSE};
    if (buffer.size < 8 || memcmp(buffer.bytes + 4, "TFL3", 4) != 0)
        return FALSE;
    guint64 count = 0;
    guint64 subgraphs =
        vector(&buffer, number(&buffer, 0, 4), MODEL_SUBGRAPHS, G_MAXUINT32, &count);
    add_ports(&buffer, follow(&buffer, subgraphs), SUBGRAPH_INPUTS, outline->inputs);
    add_ports(&buffer, follow(&buffer, subgraphs), SUBGRAPH_OUTPUTS, outline->outputs);
    add_operators(&buffer, outline);
    return count && !buffer.damaged;
}
