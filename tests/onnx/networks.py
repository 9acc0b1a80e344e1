"""Seeded networks of our own, with ONNX Runtime's outputs.

They declare no shape but their inputs', so nothing gives away a node that is misread.
"""

import numpy as np
import onnx
import onnxruntime
from cases import Case
from onnx import TensorProto, helper, numpy_helper


class Network:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.nodes, self.weights, self.inputs = [], [], {}
        self.opset = 22

    def pick(self, *choices):
        return choices[self.random.integers(len(choices))]

    def sizes(self, count, least, most):
        return self.random.integers(least, most + 1, count).tolist()

    def normal(self, shape, scale=1):
        return np.asarray(self.random.standard_normal(shape) * scale, np.float32)

    def weight(self, array):
        self.weights.append(numpy_helper.from_array(np.asarray(array), f"w{len(self.weights)}"))
        return self.weights[-1].name

    def input(self, array):
        name = f"x{len(self.inputs)}"
        self.inputs[name] = np.asarray(array)
        return name

    def either(self, array):
        return self.pick(self.weight, self.weight, self.input)(array)

    def node(self, operator, *inputs, **attributes):
        name = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def model(self, *outputs):
        inputs = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
            for name, x in self.inputs.items()
        ]
        ends = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "network", inputs, ends, self.weights)
        opsets = [helper.make_opsetid("", self.opset)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def run(self, *outputs):
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads = 1
        model = self.model(*outputs).SerializeToString()
        return onnxruntime.InferenceSession(model, options).run(None, self.inputs)

    def case(self, name, *outputs):
        model = self.model(*outputs).SerializeToString()
        return Case(name, model, dict(enumerate(self.inputs.values())), self.run(*outputs))


def window(net, sizes, *, pooling):
    """Attributes under which each window holds a part of an image of those sizes."""
    dilations = net.sizes(len(sizes), 1, net.pick(1, 1, 3))
    kernel = [net.sizes(1, 1, min(5, (n - 1) // d + 1))[0] for n, d in zip(sizes, dilations)]
    found = {"kernel_shape": kernel, "dilations": dilations}
    if max(dilations) == 1 and net.pick(True, False, False):
        strides = [net.sizes(1, 1, k)[0] for k in kernel]
        return found | {
            "strides": strides,
            "auto_pad": net.pick("SAME_UPPER", "SAME_LOWER", "VALID"),
        }
    found["strides"] = net.sizes(len(sizes), 1, 3)
    found["pads"] = [net.sizes(1, 0, k - 1 if pooling else 2)[0] for k in kernel * 2]
    return found | ({"ceil_mode": net.pick(0, 1)} if pooling else {})


def conv(net, x, shape):
    if len(shape) not in (3, 4):
        return x
    attributes, groups = window(net, shape[2:], pooling=False), net.pick(1, shape[1])
    filters = groups * net.pick(1, 1, 2) if groups > 1 else net.pick(1, 3, 8)
    weights = net.normal([filters, shape[1] // groups, *attributes["kernel_shape"]], 0.3)
    bias = [net.weight(net.normal(filters))] if net.pick(True, False) else []
    return net.node("Conv", x, net.weight(weights), *bias, group=groups, **attributes)


def pool(net, x, shape):
    if len(shape) < 3:
        return x
    operator = net.pick("MaxPool", "MaxPool", "AveragePool", "AveragePool", "GlobalAveragePool")
    attributes = {} if operator[0] == "G" else window(net, shape[2:], pooling=True)
    if operator == "AveragePool":
        ambiguous = attributes.get("ceil_mode") and max(attributes["dilations"]) > 1
        attributes["count_include_pad"] = 0 if ambiguous else net.pick(0, 1)
    return net.node(operator, x, **attributes)


def normalise(net, x, shape):
    if len(shape) < 2:
        return x
    values = [net.normal(shape[1]) for _ in range(3)] + [abs(net.normal(shape[1])) + 0.5]
    return net.node("BatchNormalization", x, *map(net.weight, values), epsilon=net.pick(1e-5, 0.1))


def activate(net, x, _):
    operator = net.pick("Relu", "Sigmoid", "Tanh", "LeakyRelu", "Clip", "Clip")
    if operator == "Clip":
        bounds = (net.pick(0, -0.5, 0.25, None), net.pick(6, 0.75, None))
        return net.node(
            "Clip", x, *("" if b is None else net.either(np.float32(b)) for b in bounds)
        )
    return net.node(operator, x, **net.pick({}, {"alpha": 0.3}) if operator[0] == "L" else {})


def combine(net, x, shape):
    other = [net.pick(size, size, 1) for size in shape[net.sizes(1, 0, len(shape))[0] :]]
    pair = [x, net.either(net.normal(other)) if net.pick(1, 1, 0) else activate(net, x, shape)]
    return net.node(net.pick("Add", "Sub", "Mul"), *pair[:: net.pick(1, -1)])


def multiply(net, x, shape):
    columns = net.pick(1, 3, 17)
    if len(shape) != 2:
        return net.node("MatMul", x, net.either(net.normal([shape[-1], columns], 0.3)))
    flip_a, flip_b = net.pick(0, 0, 1), net.pick(0, 1)
    rows, inner = shape[:: -1 if flip_a else 1]
    inputs = [net.normal([columns, inner] if flip_b else [inner, columns], 0.3)]
    bias = net.pick(None, [], [1], [columns], [columns], [1, columns], [rows, 1], [rows, columns])
    inputs += [] if bias is None else [net.normal(bias)]
    scales = {"alpha": net.pick(1.0, 1.0, 0.5), "beta": net.pick(1.0, 1.0, 0.25)}
    return net.node("Gemm", x, *map(net.either, inputs), transA=flip_a, transB=flip_b, **scales)


def reshape(net, x, shape):
    way = net.pick("flatten", "unsqueeze", "constant", "computed")
    if way == "unsqueeze" and len(shape) < 5:
        return net.node("Unsqueeze", x, net.weight(net.sizes(1, -len(shape) - 1, len(shape))))
    if way == "constant":
        return net.node("Reshape", x, net.weight(net.pick([0, -1], [-1, 1, 1, shape[-1]])))
    if way == "computed":
        last = net.node("Gather", net.node("Shape", x), net.weight(-1))
        parts = [net.weight([1, -1]), net.node("Unsqueeze", last, net.weight([0]))]
        return net.node("Reshape", x, net.node("Concat", *parts, axis=0))
    return net.node("Flatten", x, axis=net.sizes(1, -len(shape), len(shape))[0])


def gather(net, x, shape):
    axis = net.sizes(1, -len(shape), len(shape) - 1)[0]
    layout = net.pick([3], [2, 2] if len(shape) < 5 else [1], [] if len(shape) > 1 else [2])
    indices = net.random.integers(-shape[axis], shape[axis], layout)
    return net.node("Gather", x, net.either(indices), axis=axis)


def concat(net, x, shape):
    axis = net.sizes(1, -len(shape), len(shape) - 1)[0]
    other = list(shape)
    other[axis] = net.pick(1, 2)
    more = [lambda: x, lambda: activate(net, x, shape), lambda: net.either(net.normal(other))]
    parts = [x] + [net.pick(*more)() for _ in range(net.pick(1, 2))]
    return net.node("Concat", *parts[:: net.pick(1, -1)], axis=axis)


STEPS = (conv, conv, pool, pool, normalise, activate, combine, multiply, reshape, gather, concat)


def chain(seed):
    net = Network(seed)
    shape = [net.pick(1, 1, 2), net.pick(1, 3, 4), *net.sizes(net.pick(0, 1, 2, 2, 2, 3), 1, 11)]
    values = [net.node("Identity", net.input(net.normal(shape)))]
    for _ in range(net.pick(2, 3, 5)):
        values.append(net.pick(*STEPS)(net, values[-1], shape))
        shape = net.run(values[-1])[0].shape
    # A second output makes the optimiser keep a tensor that it would otherwise fuse away.
    return net.case(f"chain/{seed}", *dict.fromkeys([values[-1], net.pick(*values[1:])]))


def mobilenet():
    """MobileNetV2's blocks as PyTorch exports them, on a smaller image and with fewer repeats."""
    net = Network(2)

    def layer(x, channels, filters, kernel=1, stride=1, groups=1, *, clipped=True):
        shape = [filters, channels // groups, kernel, kernel]
        weights = net.weight(net.normal(shape, (2 / np.prod(shape[1:])) ** 0.5))
        attributes = {"strides": [stride] * 2, "pads": [kernel // 2] * 4, "group": groups}
        x = net.node("Conv", x, weights, net.weight(net.normal(filters, 0.1)), **attributes)
        bounds = (numpy_helper.from_array(np.array(bound, np.float32)) for bound in (0, 6))
        return (
            net.node("Clip", x, *(net.node("Constant", value=b) for b in bounds)) if clipped else x
        )

    x, channels = layer(net.input(net.normal([1, 3, 64, 64])), 3, 32, 3, 2), 32
    for filters, stride in ((16, 1), (24, 2), (24, 1), (32, 2), (32, 1), (64, 2), (64, 1), (96, 1)):
        wide = channels * (1 if channels == 32 and filters == 16 else 6)
        y = layer(layer(x, channels, wide), wide, wide, 3, stride, wide)
        y = layer(y, wide, filters, clipped=False)
        x, channels = net.node("Add", x, y) if (stride, filters) == (1, channels) else y, filters
    x = net.node("Flatten", net.node("GlobalAveragePool", layer(x, channels, 320)))
    weights, bias = net.weight(net.normal([100, 320], 0.05)), net.weight(net.normal(100))
    return net.case("mobilenet-v2", net.node("Gemm", x, weights, bias, transB=1))


def damaged(seed):
    """A chain with one thing wrong. It may run or be refused, but must not crash."""
    case, net = chain(seed), Network(seed)
    model = onnx.load_from_string(case.model)
    node, number = net.pick(*model.graph.node), net.pick(-9, -1, 0, 1, 2, 7, 2**31, 2**62)
    lists = [each.ints for each in node.attribute] + [each.dims for each in model.graph.initializer]
    numbers = net.pick(*lists, [])
    way = net.pick("number", "number", "length", "input", "attribute", "operator")
    if way == "number" and numbers:
        numbers[net.sizes(1, 0, len(numbers) - 1)[0]] = number
    elif way == "length" and numbers:
        numbers.pop()
    elif way == "input":
        node.input.pop(net.pick(0, -1))
    elif way == "attribute":
        node.attribute.insert(0, helper.make_attribute(net.pick("axis", "group"), number))
    else:
        node.op_type = net.pick("Conv", "Gemm", "Gather", "Reshape", "Unsqueeze", "Concat", "Shape")
    return Case(f"damaged/{seed}", model.SerializeToString(), case.inputs, None)
