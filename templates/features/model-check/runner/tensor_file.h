// The files that hold a model's tensors: NumPy's, or the bare values.
#pragma once

#include "numpy_file.h"

#include <fstream>

namespace runner
{
inline std::string read_file(const std::string &path)
{
    std::stringstream content;
    if (!(content << std::ifstream(path, std::ios::binary).rdbuf()))
        throw std::runtime_error(path + " is empty, or cannot be read");
    return content.str();
}

// Only those of a .npz file have names, and bare values have no type or shape either.
inline std::vector<Tensor> read_arrays(const std::string &path)
{
    const std::streamoff size = std::ifstream(path, std::ios::binary | std::ios::ate).tellg();
    if (size > static_cast<std::streamoff>(most_tensor_bytes))
        throw std::runtime_error(path + " is over the limit of 1 GiB");
    const std::string content = read_file(path);
    if (content.compare(0, 4, "PK\3\4") == 0)
        return read_npz(path, content);
    if (content.compare(0, 6, "\x93NUMPY") == 0)
        return {read_npy(path, content)};
    return {Tensor{{}, {}, {}, content}};
}

// The one of ARRAYS that is called NAME, or else the only one.
inline Tensor pick_array(const std::string &path, const std::vector<Tensor> &arrays,
                         const std::string &name)
{
    for (const Tensor &array : arrays)
        if (array.name == name || arrays.size() == 1)
            return array;
    throw std::runtime_error(path + " has several arrays, and none is called '" + name + "'");
}

// The shape that ARRAY gives an input. With another rank, it can settle only one open length.
inline Shape settle_shape(const Tensor &array, const Tensor &input)
{
    Shape shape = input.shape;
    const size_t values = array.bytes.size() /
                          find_type(array.type.empty() ? input.type : array.type, input.name).size;
    if (array.shape.size() == shape.size()) {
        for (const size_t axis : input.open_axes)
            shape[axis] = array.shape[axis];
    }
    if (count(shape) == values || input.open_axes.size() != 1)
        return count(shape) == values ? shape : input.shape;
    shape[input.open_axes[0]] = 1;
    shape[input.open_axes[0]] = values / std::max<size_t>(count(shape), 1);
    return shape;
}

// ARRAY of the file at PATH, which must suit TENSOR. It may be flat, and may have another type
// where that changes no whole number.
inline Tensor fit_array(const std::string &path, Tensor array, const Tensor &tensor)
{
    const Type type = find_type(tensor.type, tensor.name);
    const std::string wanted = "'" + tensor.name + "' is " + type.name + describe(tensor.shape);
    if (array.type.empty()) {
        if (array.bytes.size() != count(tensor.shape) * type.size)
            throw std::runtime_error(path + " has " + std::to_string(array.bytes.size()) +
                                     " bytes and is no .npy file, but " + wanted);
        array.type = tensor.type;
        return array;
    }

    const Shape shape = without_ones(array.shape);
    if (count(shape) != count(tensor.shape) ||
        (shape.size() > 1 && shape != without_ones(tensor.shape)) ||
        (!type.is_float() && type.decode(type.encode(values_of(array))) != values_of(array)))
        throw std::runtime_error(path + " is " + find_type(array.type, path).name +
                                 describe(array.shape) + ", but " + wanted);
    return array;
}

inline Numbers read_values(const std::string &path, const Tensor &tensor)
{
    return values_of(fit_array(path, pick_array(path, read_arrays(path), tensor.name), tensor));
}
} // namespace runner
