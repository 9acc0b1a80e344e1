// Compares an output with its expected values, in a way that a constant output does not pass.
#pragma once

#include "tensor.h"

#include <map>
#include <numeric>
#include <sstream>

namespace runner
{
inline std::string in_words(double number)
{
    std::ostringstream text;
    text << number;
    return text.str();
}

// How far VALUES are from the nearest constant output: half of their range, and 0 if all are the
// same. Every lone value is a constant, so there it is the way to 0, which a dead output gives.
inline double margin(const Numbers &values)
{
    if (values.size() < 2)
        return values.empty() ? 0 : std::fabs(values[0]);
    const auto ends = std::minmax_element(values.begin(), values.end());
    return *ends.first == *ends.second ? 0 : *ends.second / 2 - *ends.first / 2;
}

// The margin of the finite VALUES or, if all of those are the same, their size.
inline double scale(Numbers values)
{
    const auto is_infinite = [](double value) { return std::isinf(value); };
    values.erase(std::remove_if(values.begin(), values.end(), is_infinite), values.end());
    if (!values.empty() && margin(values) == 0)
        values.resize(1);
    return margin(values);
}

// What rounding explains. Errors grow with the values, and float16 has few digits.
inline double usual_tolerance(const Tensor &output, const Tensor &expected)
{
    const double size = scale(values_of(expected));
    if (output.type == "i1" || output.type == "u1")
        return size > 1 ? 1 : 0;
    if (!find_type(output.type, output.name).is_float())
        return 0;
    const bool is_half = output.type == "f2" || expected.type == "f2";
    return size == 0 ? 1e-4
           : is_half ? size / 100
                     : std::max(size / 10000, std::min(1e-4, size / 100));
}

// REMARK ends the message of a failure.
inline std::string compare_values(const Tensor &output, const Numbers &actual,
                                  const Numbers &expected, double tolerance,
                                  const std::string &remark = "")
{
    double largest = 0;
    for (size_t i = 0; i < actual.size(); i++) {
        const double error = actual[i] == expected[i] ? 0 : std::fabs(actual[i] - expected[i]);
        if (std::isnan(error) || error > tolerance)
            throw std::runtime_error("value " + std::to_string(i) + " of '" + output.name +
                                     "' is " + in_words(actual[i]) + ", but should be " +
                                     in_words(expected[i]) + ", give or take " +
                                     in_words(tolerance) + remark);
        largest = std::max(largest, error);
    }
    return "'" + output.name + "' is within " + in_words(largest);
}

// Sums up how some values differ from those that are expected.
struct Errors {
    double count = 0, sum = 0, squares = 0, errors = 0, worst = 0;

    void add(double actual, double expected)
    {
        if (std::isinf(expected))
            return;
        count++;
        sum += expected;
        squares += expected * expected;
        errors += std::pow(actual - expected, 2);
        worst = std::max(worst, std::fabs(actual - expected));
    }

    double noise() const
    {
        return std::sqrt(errors / std::fabs(count > 1 ? squares - sum * sum / count : squares));
    }
};

// A detector puts scores beside coordinates that are far larger, along its shortest axis. So no
// slice across that axis may be garbage, unless its errors are within FAINT.
inline void compare_slices(const Tensor &output, const Numbers &actual, const Numbers &expected,
                           double faint)
{
    const Shape shape = without_ones(output.shape);
    if (shape.size() < 2)
        return;
    const auto axis = std::min_element(shape.begin(), shape.end());
    const size_t stride = count(Shape(axis + 1, shape.end()));
    std::vector<Errors> slices(*axis);
    for (size_t i = 0; i < actual.size(); i++)
        slices[i / stride % *axis].add(actual[i], expected[i]);
    for (size_t i = 0; i < slices.size(); i++)
        if (slices[i].count >= 16 && slices[i].errors > slices[i].count * faint * faint &&
            slices[i].noise() > 0.5)
            throw std::runtime_error("the noise in slice " + std::to_string(i) + " of '" +
                                     output.name + "' is " + in_words(slices[i].noise()) +
                                     " of its deviation, but should be at most 0.5");
}

// Any value of a quantised model can be some steps off, so the errors are judged together: their
// root mean square must be within NOISE of the values' own deviation, which no constant achieves.
// Nor may a single value be far off, as a wrong edge of a picture would be.
inline std::string compare_noise(const Tensor &output, const Numbers &actual,
                                 const Numbers &expected, double noise, double usual)
{
    std::string largest =
        compare_values(output, actual, expected, std::max(usual, 2 * noise * scale(expected)));
    // Rounding to few bits can drown a slice, and a model that does so is allowed more noise.
    if (noise < 0.01 && output.type == "f4")
        compare_slices(output, actual, expected, 3e-6 * scale(expected));
    Errors all;
    for (size_t i = 0; i < actual.size(); i++)
        all.add(actual[i], expected[i]);
    if (all.worst <= usual)
        return largest;
    const double found = all.noise();
    if (!(found <= noise))
        throw std::runtime_error("the noise in '" + output.name + "' is " + in_words(found) +
                                 " of its deviation, but should be at most " + in_words(noise));
    return largest + ", with a noise of " + in_words(found);
}

// Wide integers are labels, which rounding flips where two are nearly as likely. The best constant
// gets all but the commonest label wrong, and NOISE is the part of that many that may be.
inline std::string compare_labels(const Tensor &output, const Numbers &actual,
                                  const Numbers &expected, double noise)
{
    std::map<double, size_t> counts;
    size_t commonest = 0, wrong = 0;
    for (size_t i = 0; i < actual.size(); i++) {
        commonest = std::max(commonest, ++counts[expected[i]]);
        wrong += actual[i] != expected[i];
    }
    if (wrong == 0 || double(wrong) > noise * double(actual.size() - commonest))
        return compare_values(output, actual, expected, 0,
                              "; " + std::to_string(wrong) + " of its values differ");
    return "'" + output.name + "' differs in " + std::to_string(wrong) + " of " +
           std::to_string(actual.size()) + " labels";
}

// Classes lie along the last axis that is longer than one.
inline size_t class_count(const Tensor &output)
{
    const Shape shape = without_ones(output.shape);
    return shape.empty() ? 1 : shape.back();
}

// Is any class expected to be ahead of another?
inline bool has_ranks(const Tensor &output, const Numbers &expected)
{
    const size_t length = class_count(output);
    for (size_t i = 0; i < expected.size(); i++)
        if (expected[i] != expected[i - i % length])
            return true;
    return false;
}

// The places of the TOP largest VALUES, the largest first. A tie must not be right by luck, so
// there the class that is EXPECTED to be lower goes first.
inline Shape rank(const double *values, const double *expected, size_t length, size_t top)
{
    Shape places(length);
    std::iota(places.begin(), places.end(), 0);
    std::stable_sort(places.begin(), places.end(), [&](size_t a, size_t b) {
        return values[a] != values[b] ? values[a] > values[b] : expected[a] < expected[b];
    });
    places.resize(top);
    return places;
}

// Classes that are expected to tie may swap places.
inline std::string compare_ranks(const Tensor &output, const Numbers &actual,
                                 const Numbers &expected, size_t top)
{
    const size_t length = class_count(output);
    const std::string subject = "the top " + std::to_string(top) + " of '" + output.name + "'";
    if (top > length)
        throw std::runtime_error(subject + " are more than its " + std::to_string(length));
    for (size_t i = 0; i < actual.size(); i++)
        if (!std::isfinite(actual[i]) && actual[i] != expected[i])
            throw std::runtime_error("'" + output.name + "' holds " +
                                     (std::isnan(actual[i]) ? "a NaN" : "an infinity"));

    for (size_t start = 0; start < actual.size(); start += length) {
        const double *given = &actual[start], *right = &expected[start];
        const Shape found = rank(given, right, length, top);
        const Shape wanted = rank(right, right, length, top);
        for (size_t i = 0; i < top; i++) {
            if (right[found[i]] == right[wanted[i]])
                continue;
            if (given[found[i]] == given[wanted[i]])
                throw std::runtime_error(subject + " should be " + describe(wanted) + ", but " +
                                         describe({wanted[i], found[i]}) + " tie at " +
                                         in_words(given[found[i]]));
            throw std::runtime_error(subject + " are " + describe(found) + ", but should be " +
                                     describe(wanted));
        }
    }
    return subject + " are " + describe(rank(actual.data(), expected.data(), length, top));
}

// Says how OUTPUT agrees with the array REFERENCE, or throws how it does not. A TOP or a NOISE of 0
// and a negative TOLERANCE were not given. Where what was given would pass a constant, the values
// are compared within the usual tolerance.
inline std::string compare(const Tensor &output, const Tensor &reference, size_t top,
                           double tolerance, double noise = 0)
{
    const Numbers actual = values_of(output), expected = values_of(reference);
    if (actual.size() != expected.size())
        throw std::runtime_error("'" + output.name + "' was not computed");
    if (std::any_of(expected.begin(), expected.end(), [](double x) { return std::isnan(x); }))
        throw std::runtime_error("the expected values of '" + output.name + "' hold a NaN");

    if (top != 0 && has_ranks(output, expected)) {
        const std::string ranks = compare_ranks(output, actual, expected, top);
        return tolerance < 0 ? ranks
                             : ranks + "; " + compare_values(output, actual, expected, tolerance);
    }
    const double usual = usual_tolerance(output, reference);
    const Type type = find_type(output.type, output.name);
    if (tolerance < 0 && noise > 0)
        return type.is_float() || type.size <= 2
                   ? compare_noise(output, actual, expected, noise, usual)
                   : compare_labels(output, actual, expected, noise);
    if (tolerance > usual && tolerance >= scale(expected) && scale(expected) > 0)
        return compare_values(output, actual, expected, usual,
                              ", since a constant would pass within " + in_words(tolerance));
    return compare_values(output, actual, expected, tolerance < 0 ? usual : tolerance);
}
} // namespace runner
