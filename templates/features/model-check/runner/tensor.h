// Tensors, and the types of their values.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

namespace runner
{
using Shape = std::vector<size_t>;
using Numbers = std::vector<double>;

// The type is in NumPy's letters, such as f4 for 32-bit floats. The bytes are in C order.
struct Tensor {
    std::string name;
    std::string type;
    Shape shape;
    std::string bytes;
    Shape open_axes = {}; // of an input: those whose lengths its file may change
};

inline size_t count(const Shape &shape)
{
    size_t product = 1;
    for (const size_t length : shape)
        product *= length;
    return product;
}

inline Shape without_ones(Shape shape)
{
    shape.erase(std::remove(shape.begin(), shape.end(), 1U), shape.end());
    return shape;
}

inline std::string describe(const Shape &shape)
{
    std::string text;
    for (const size_t length : shape)
        text += (text.empty() ? "" : ", ") + std::to_string(length);
    return "[" + text + "]";
}

template <typename Value> Numbers decode_as(const std::string &bytes)
{
    Numbers numbers;
    for (size_t at = 0; at + sizeof(Value) <= bytes.size(); at += sizeof(Value)) {
        Value value;
        std::memcpy(&value, &bytes[at], sizeof value);
        numbers.push_back(static_cast<double>(value));
    }
    return numbers;
}

// A number that is beyond an integer type becomes 0.
template <typename Value> std::string encode_as(const Numbers &numbers)
{
    using Limits = std::numeric_limits<Value>;
    std::string bytes(numbers.size() * sizeof(Value), '\0');
    for (size_t i = 0; i < numbers.size(); i++) {
        if (Limits::is_integer && !(numbers[i] >= static_cast<double>(Limits::lowest()) &&
                                    numbers[i] < std::ldexp(1, Limits::digits)))
            continue;
        const auto value = static_cast<Value>(numbers[i]);
        std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
    }
    return bytes;
}

// A float16 has a sign, five bits of exponent and ten of fraction.
inline Numbers decode_halves(const std::string &bytes)
{
    Numbers numbers = decode_as<uint16_t>(bytes);
    for (double &number : numbers) {
        const int bits = static_cast<int>(number), exponent = bits >> 10 & 31,
                  fraction = bits & 1023;
        if (exponent == 31)
            number = fraction ? NAN : INFINITY;
        else
            number = std::ldexp(fraction + (exponent ? 1024 : 0), std::max(exponent, 1) - 25);
        number = bits >> 15 ? -number : number;
    }
    return numbers;
}

// A fraction that is rounded up to 2 carries into the exponent, and from there to infinity.
inline std::string encode_halves(const Numbers &numbers)
{
    Numbers halves;
    for (const double number : numbers) {
        const double size = std::fmin(std::fabs(number), 65536);
        const int exponent = std::max(std::ilogb(size), -14);
        const double bits = (exponent + 14) * 1024 + std::rint(std::ldexp(size, 10 - exponent));
        halves.push_back(std::isnan(number) ? 0x7e00 : bits + (std::signbit(number) ? 0x8000 : 0));
    }
    return encode_as<uint16_t>(halves);
}

struct Type {
    const char *letters;
    const char *name;
    size_t size;
    Numbers (*decode)(const std::string &);
    std::string (*encode)(const Numbers &);

    bool is_float() const
    {
        return letters[0] == 'f';
    }
};

template <typename Value> Type type_of(const char *letters, const char *name)
{
    return {letters, name, sizeof(Value), decode_as<Value>, encode_as<Value>};
}

inline Type find_type(const std::string &letters, const std::string &owner)
{
    for (const Type &type :
         {Type{"f2", "float16", 2, decode_halves, encode_halves}, type_of<float>("f4", "float32"),
          type_of<double>("f8", "float64"), type_of<int8_t>("i1", "int8"),
          type_of<uint8_t>("u1", "uint8"), type_of<int16_t>("i2", "int16"),
          type_of<uint16_t>("u2", "uint16"), type_of<int32_t>("i4", "int32"),
          type_of<uint32_t>("u4", "uint32"), type_of<int64_t>("i8", "int64"),
          type_of<uint64_t>("u8", "uint64"), type_of<uint8_t>("b1", "bool")})
        if (letters == type.letters)
            return type;
    throw std::runtime_error(owner + " has values of the type '" + letters +
                             "', which cannot be compared here");
}

inline Numbers values_of(const Tensor &tensor)
{
    return find_type(tensor.type, tensor.name).decode(tensor.bytes);
}
} // namespace runner
