"""Seeded networks of the operators that XNNPACK has kernels for, half of them with open lengths.

ONNX's own tests give their weights as inputs, and XNNPACK takes only constant ones.
"""

import numpy as np
from networks import Network, activate, conv, multiply, pool


def softmax(net, x, shape):
    return net.node("Softmax", x, axis=net.pick(-1, -1, len(shape) - 1, 0))


def resize(net, x, shape):
    if len(shape) != 4:
        return x
    way = net.pick("half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel")
    scales = np.float32([1, 1, net.pick(1, 2, 2, 1.5), net.pick(2, 2, 3, 1.5)])
    sizes = [*shape[:2], *net.sizes(2, 1, 12)]
    target = net.pick(lambda: [net.weight(scales)], lambda: ["", net.weight(sizes)])()
    absent = net.weight(np.float32([])) if net.opset == 11 else ""
    target = [absent, *(name or absent for name in target)]
    return net.node("Resize", x, *target, mode="linear", coordinate_transformation_mode=way)


def unconvolve(net, x, shape):
    if len(shape) not in (3, 4):
        return x
    kernel, groups = net.sizes(len(shape) - 2, 1, 4), net.pick(1, 1, shape[1])
    filters, strides = net.pick(1, 2, 5), net.sizes(len(kernel), 1, 3)
    attributes = {
        "strides": strides,
        "pads": [net.sizes(1, 0, (k - 1) // 2)[0] for k in kernel * 2],
        "output_padding": [net.pick(0, 0, stride - 1) for stride in strides],
        "dilations": net.sizes(len(kernel), 1, net.pick(1, 1, 2)),
    }
    weights = [net.normal([shape[1], filters, *kernel], 0.3), net.normal(filters * groups)]
    given = map(net.weight, weights[: net.pick(1, 2)])
    return net.node("ConvTranspose", x, *given, group=groups, **attributes)


def project(net, x, shape):
    return net.node("MatMul", x, net.weight(net.normal([shape[-1], net.pick(1, 5)], 0.3)))


def activated(net, x, shape):
    """XNNPACK fuses the pair, so half of the time the value between them is used again."""
    x = net.pick(conv, conv, pool)(net, x, shape)
    y = activate(net, x, shape)
    return net.node("Add", x, y) if net.pick(True, False) else y


STEPS = (conv, pool, activated, activated, multiply, multiply, project, softmax, resize, unconvolve)


def network(seed):
    """Returns the model, its inputs and ONNX Runtime's outputs without optimisations."""
    net = Network(seed)
    net.opset = net.pick(11, 19, 19, 22)
    shape = [net.pick(1, 2, 3), net.pick(1, 3, 4), *net.sizes(2, 1, 11)][
        : net.pick(1, 2, 2, 3, 4, 4, 4)
    ]
    x = net.node("Identity", net.input(net.normal(shape)))
    for _ in range(net.pick(1, 1, 2, 3)):
        x = net.pick(*STEPS)(net, x, shape)
        shape = net.run(x)[0].shape
    model = net.model(x)
    open_axes = net.pick((), (), (0,), (0, 2, 3))
    for axis, length in enumerate(model.graph.input[0].type.tensor_type.shape.dim):
        if axis in open_axes:
            length.dim_param = f"length{axis}"
    return model, list(net.inputs.values()), net.run(x)
