// What all programs that check a user's model share: their arguments, and the verdict.
// docs/reference.md describes both.
#pragma once

#include "comparison.h"
#include "tensor_file.h"
#include "timing.h"

#include <cstdio>
#include <map>

namespace runner
{
// A file for the tensor of that name or, with no name, for the next in the model's order.
struct Binding {
    std::string name;
    std::string path;
};

struct Check {
    std::string model;
    std::vector<Binding> inputs;
    std::vector<Binding> expected;
    double tolerance = -1; // if it is negative, the output's type decides
    size_t top = 0;
    double noise = 0;
    std::multimap<std::string, std::string> own; // the options that the runner itself takes
};

template <typename Number> Number read_number(const std::string &option, const std::string &text)
{
    Number number{};
    std::istringstream stream(text);
    if (!(stream >> number) || !stream.eof() || text[0] == '-')
        throw std::runtime_error(option + " cannot be '" + text + "'");
    return number;
}

inline Check read_arguments(int argc, char **argv, const std::vector<std::string> &own_options)
{
    Check check;
    std::string name;
    for (int i = 1; i < argc; i++) {
        const std::string word = argv[i];
        if (word.compare(0, 2, "--") != 0 && check.model.empty()) {
            check.model = word;
        } else if (++i == argc) {
            throw std::runtime_error(word + " lacks a value");
        } else if (word == "--name") {
            name = argv[i];
        } else if (word == "--input" || word == "--expect") {
            (word == "--input" ? check.inputs : check.expected).push_back({name, argv[i]});
            name.clear();
        } else if (word == "--tolerance") {
            check.tolerance = read_number<double>(word, argv[i]);
        } else if (word == "--noise") {
            check.noise = read_number<double>(word, argv[i]);
        } else if (word == "--top-k") {
            check.top = read_number<size_t>(word, argv[i]);
        } else if (std::count(own_options.begin(), own_options.end(), word) != 0) {
            check.own.emplace(word, argv[i]);
        } else {
            throw std::runtime_error("unknown option " + word);
        }
    }
    if (check.model.empty() || check.expected.empty())
        throw std::runtime_error("give a MODEL, and each --input FILE and --expect FILE");
    return check;
}

inline size_t find_tensor(const std::vector<Tensor> &tensors, const std::string &name, size_t order,
                          const std::string &role)
{
    std::string names;
    for (size_t i = 0; i < tensors.size(); i++) {
        if (name.empty() ? i == order : tensors[i].name == name)
            return i;
        names += (i == 0 ? "'" : ", '") + tensors[i].name + "'";
    }
    throw std::runtime_error("the model has no " + role + " " +
                             (name.empty() ? std::to_string(order + 1) : "'" + name + "'") +
                             ", only " + names);
}

// An array of a file, and the place of the tensor that it is for.
struct Match {
    size_t place;
    Tensor array;
};

// numpy.savez calls the arrays that it is given without names arr_0, arr_1 and so on.
inline std::vector<Match> match_files(const std::vector<Binding> &files,
                                      const std::vector<Tensor> &tensors, const std::string &role)
{
    std::vector<Match> matches;
    for (const Binding &file : files) {
        std::vector<Tensor> arrays = read_arrays(file.path);
        if (!file.name.empty())
            arrays = {pick_array(file.path, arrays, file.name)};
        for (const Tensor &array : arrays) {
            const auto is_it = [&](const Tensor &tensor) { return tensor.name == array.name; };
            const bool by_name = std::any_of(tensors.begin(), tensors.end(), is_it) ||
                                 (arrays.size() > 1 && array.name.compare(0, 4, "arr_") != 0);
            const std::string &name = file.name.empty() && by_name ? array.name : file.name;
            const size_t place = find_tensor(tensors, name, matches.size(), role);
            Tensor wanted = tensors[place];
            if (!wanted.open_axes.empty())
                wanted.shape = settle_shape(array, wanted);
            matches.push_back({place, fit_array(file.path, array, wanted)});
            matches.back().array.shape = wanted.shape;
        }
    }
    return matches;
}

// Gives each of the model's INPUTS its bytes, and its open lengths.
inline void fill_inputs(const Check &check, std::vector<Tensor> &inputs)
{
    std::vector<bool> is_given(inputs.size());
    for (const Match &match : match_files(check.inputs, inputs, "input")) {
        Tensor &input = inputs[match.place];
        input.bytes = find_type(input.type, input.name).encode(values_of(match.array));
        input.shape = match.array.shape;
        input.open_axes.clear();
        is_given[match.place] = true;
    }
    for (size_t i = 0; i < inputs.size(); i++)
        if (!is_given[i])
            throw std::runtime_error("no file is given for the input '" + inputs[i].name + "'");
}

// Says in one line how OUTPUTS agree with the expected files, or throws how they do not. One of
// them may rightly be constant, as a detector's classes can be, but not all.
inline std::string judge(const Check &check, const std::vector<Tensor> &outputs)
{
    std::string verdict;
    bool tells = false;
    for (const Match &match : match_files(check.expected, outputs, "output")) {
        verdict += (verdict.empty() ? "" : "; ") + compare(outputs[match.place], match.array,
                                                           check.top, check.tolerance, check.noise);
        tells = tells || margin(values_of(match.array)) > 0;
    }
    if (!tells)
        throw std::runtime_error("the expected values are constant, so a dead model would pass; "
                                 "give it a 'sample' or 'inputs' for which its outputs vary");
    return verdict;
}
} // namespace runner
