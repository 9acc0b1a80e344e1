#include "spec/model-tensors.h"

#include "base/files.h"
#include "base/text.h"
#include "spec/model-files.h"
#include "spec/origin.h"
#include "spec/tensor-file.h"

/* A case's inputs or its expected outputs, which go to the model's as in runner/model_check.h. */
typedef struct {
    const char *role;
    const GPtrArray *ports; /* NULL if they are not known */
    GPtrArray *matched;     /* the port of each array so far */
    gboolean is_expected;
    gboolean may_vary; /* some array is not known to be constant */
    Diagnostics *diagnostics;
} Side;

static GPtrArray *read_arrays(const Node *path, gboolean must_be_numpy, Diagnostics *diagnostics)
{
    g_autofree char *located = origin_locate(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) arrays = tensor_file_read(located, &error);
    if (!arrays)
        diagnose(diagnostics, path->at, "%s", error->message);
    else if (must_be_numpy && !((const Tensor *)arrays->pdata[0])->kind)
        diagnose(diagnostics, path->at, "%s is not in NumPy's format; write it with numpy.save",
                 located);
    else
        return g_steal_pointer(&arrays);
    return NULL;
}

/* The array for the tensor NAME: that of its name, or else the only one. */
static Tensor *pick_array(const Node *path, const GPtrArray *arrays, const char *name,
                          Diagnostics *diagnostics)
{
    Tensor *array = arrays->len == 1 ? arrays->pdata[0] : tensors_find(arrays, name);
    if (!array)
        diagnose(diagnostics, path->at,
                 "%s has several arrays, and none is called '%s'; save it under that name",
                 path->text, name);
    return array;
}

/* Without a NAME, it is the next in the model's order. */
static const Tensor *find_port(const Side *side, const Node *path, const char *name)
{
    const GPtrArray *ports = side->ports;
    if (name && tensors_find(ports, name))
        return tensors_find(ports, name);
    if (!name && side->matched->len < ports->len)
        return ports->pdata[side->matched->len];

    g_autofree const char **names = g_new0(const char *, ports->len + 1);
    for (unsigned i = 0; i < ports->len; i++)
        names[i] = ((const Tensor *)ports->pdata[i])->name;
    g_autofree char *advice = name ? text_suggest(name, names) : NULL;
    if (name)
        diagnose(side->diagnostics, path->at, "the model has no %s '%s'; %s", side->role, name,
                 advice);
    else
        diagnose(side->diagnostics, path->at, "the model has only %u %s%s; remove the rest",
                 ports->len, side->role, ports->len == 1 ? "" : "s");
    return NULL;
}

static gboolean is_flat(const Tensor *array)
{
    unsigned longer = 0;
    EACH_VALUE (const guint64, length, array->shape)
        longer += *length != 1;
    return longer <= 1;
}

/* Can COUNT values fill PORT? */
static gboolean fills(double count, const Tensor *port)
{
    double needed = tensor_count(port);
    return tensor_is_open(port) ? count >= needed && (guint64)count % (guint64)needed == 0
                                : count == needed;
}

static gboolean suits(const Tensor *array, const Tensor *port)
{
    size_t size = g_bytes_get_size(array->bytes);
    if (!array->kind)
        return !port->kind || (size % port->size == 0 && fills((double)size / port->size, port));
    return fills(tensor_count(array), port) &&
           (is_flat(array) || tensor_is_open(port) || tensor_has_shape_of(array, 0, port));
}

/* Bare values take the type of a PORT that they suit. */
static void check_fit(const Side *side, const Node *path, Tensor *array, const Tensor *port)
{
    if (suits(array, port)) {
        if (!array->kind) {
            array->kind = port->kind;
            array->size = port->size;
        }
        return;
    }
    g_autofree char *wanted = tensor_describe(port);
    g_autofree char *found =
        array->kind ? tensor_describe(array)
                    : g_strdup_printf("%zu bare bytes", g_bytes_get_size(array->bytes));
    diagnose(side->diagnostics, path->at,
             "%s holds %s, but the %s '%s' is %s; write an array of that shape with numpy.save",
             path->text, found, side->role, port->name, wanted);
}

static void check_array(Side *side, const Node *path, Tensor *array, const char *name)
{
    const Tensor *port = side->ports ? find_port(side, path, name) : NULL;
    if (port)
        g_ptr_array_add(side->matched, (gpointer)port);
    if (port && port->shape)
        check_fit(side, path, array, port);
    side->may_vary |= !array->kind || !tensor_is_constant(array);
    if (side->is_expected && tensor_has_nan(array))
        diagnose(side->diagnostics, path->at,
                 "%s holds a NaN, which no output can match; choose another input", path->text);
}

static void check_file(Side *side, const Node *path)
{
    g_autofree char *ending = model_file_ending(path);
    g_autoptr(GPtrArray) arrays =
        read_arrays(path, g_strv_contains(WORDS("npy", "npz"), ending), side->diagnostics);
    if (!arrays)
        return;
    if (path->key) {
        Tensor *array = pick_array(path, arrays, path->key, side->diagnostics);
        if (array)
            check_array(side, path, array, path->key);
        return;
    }
    EACH (Tensor, array, arrays) {
        gboolean by_name =
            (side->ports && *array->name && tensors_find(side->ports, array->name)) ||
            (arrays->len > 1 && !g_str_has_prefix(array->name, "arr_"));
        check_array(side, path, array, by_name ? array->name : NULL);
    }
}

static void check_side(const Node *files, const GPtrArray *ports, gboolean needs_all,
                       Diagnostics *diagnostics)
{
    if (!files)
        return;
    g_autoptr(GPtrArray) matched = g_ptr_array_new();
    gboolean is_expected = g_str_equal(files->key, "expected");
    Side side = {is_expected ? "output" : "input", ports, matched, is_expected, FALSE, diagnostics};
    unsigned before = diagnostics_count(diagnostics);
    EACH (const Node, path, files->children)
        check_file(&side, path);
    if (diagnostics_count(diagnostics) > before)
        return;

    if (is_expected && !side.may_vary)
        diagnose(diagnostics, files->at,
                 "the expected values are constant, so a dead model would pass; choose inputs for "
                 "which the outputs vary");
    for (unsigned i = 0; needs_all && ports && i < ports->len; i++) {
        if (!g_ptr_array_find(matched, ports->pdata[i], NULL))
            diagnose(diagnostics, files->at, "the input '%s' has no file; add one",
                     ((const Tensor *)ports->pdata[i])->name);
    }
}

void model_tensors_check_case(const Node *smoke_case, const Outline *outline,
                              Diagnostics *diagnostics)
{
    const Node *expected = node_get(smoke_case, "expected");
    check_side(node_get(smoke_case, "inputs"), outline->inputs, expected != NULL, diagnostics);
    check_side(expected, outline->outputs, FALSE, diagnostics);
}

/* The shape that MODEL's `inputs` give the tensor that PATH is for, or NULL. */
static const Node *declared_shape(const Node *model, const Node *path)
{
    const GPtrArray *inputs = node_children(model, "inputs");
    if (path->key)
        return node_get(node_get(model, "inputs"), path->key);
    return inputs->len == 1 ? inputs->pdata[0] : NULL;
}

void model_tensors_check_samples(const Node *model, const Node *path, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) arrays = read_arrays(path, TRUE, diagnostics);
    const Node *shape = declared_shape(model, path);
    const Tensor *array =
        arrays && shape ? pick_array(path, arrays, shape->key, diagnostics) : NULL;
    if (!array)
        return;
    g_autoptr(GPtrArray) inputs = tensors_new();
    Tensor *input = tensors_add(inputs, shape->key, strlen(shape->key));
    EACH (const Node, length, shape->children)
        tensor_add_length(input, g_ascii_strtoull(length->text, NULL, 10));
    if (!input->shape || tensor_has_shape_of(array, 0, input) ||
        tensor_has_shape_of(array, 1, input))
        return;
    g_autofree char *found = tensor_describe(array), *wanted = tensor_describe(input);
    diagnose(diagnostics, path->at,
             "%s holds %s, but the input '%s' is %s; save one such input, or a row of them",
             path->text, found, input->name, wanted);
}
