// Runs a network on one backend, and compares its output with the expected one.
#pragma once

#include "plain_network.h"

#include <armnn/IRuntime.hpp>

#include <sstream>
#include <stdexcept>

constexpr double tolerance = 1e-5;

struct Inference {
    armnn::INetworkPtr network;
    Values input;
    Values expected;
    armnn::LayerBindingId input_id = 0;
    armnn::LayerBindingId output_id = 0;
};

// Arm NN tells where it put each layer only in its drawing of the graph.
inline void check_placement(const armnn::IOptimizedNetwork &network, const std::string &backend)
{
    std::stringstream drawing;
    network.SerializeToDot(drawing);
    unsigned placed = 0;
    for (std::string layer; std::getline(drawing, layer);) {
        if (layer.find("BackendID : ") == std::string::npos)
            continue;
        if (layer.find("BackendID : " + backend + "\\l") == std::string::npos)
            throw std::runtime_error(layer.insert(0, "a layer fell back from " + backend + ":"));
        placed++;
    }
    if (placed == 0)
        throw std::runtime_error("cannot tell on which backend the layers run");
}

inline Values run(const Inference &inference, const std::string &backend)
{
    using namespace armnn;
    const IRuntimePtr runtime = IRuntime::Create(IRuntime::CreationOptions());
    // With CpuRef on offer, as it is in most applications, a fallback can happen and be seen.
    IOptimizedNetworkPtr optimized =
        Optimize(*inference.network, {backend, Compute::CpuRef}, runtime->GetDeviceSpec());
    check_placement(*optimized, backend);

    NetworkId id = 0;
    std::string problem;
    if (runtime->LoadNetwork(id, std::move(optimized), problem) != Status::Success)
        throw std::runtime_error(problem);
    TensorInfo input = runtime->GetInputTensorInfo(id, inference.input_id);
    const TensorInfo output = runtime->GetOutputTensorInfo(id, inference.output_id);
    if (input.GetNumElements() != inference.input.size())
        throw std::runtime_error("the input has the wrong size");
    input.SetConstant();

    Values values(output.GetNumElements(), NAN);
    if (runtime->EnqueueWorkload(id, {{inference.input_id, {input, inference.input}}},
                                 {{inference.output_id, {output, values.data()}}}) !=
        Status::Success)
        throw std::runtime_error("the inference failed");
    return values;
}

// Returns the largest error, or throws if one is beyond the tolerance.
inline double compare(const Values &actual, const Values &expected)
{
    if (actual.size() != expected.size())
        throw std::runtime_error("the output has the wrong size");
    double largest = 0;
    for (size_t i = 0; i < actual.size(); i++) {
        const double error = std::fabs(actual[i] - expected[i]);
        if (std::isnan(error) || error > tolerance)
            throw std::runtime_error("value " + std::to_string(i) + " is " +
                                     std::to_string(actual[i]) + ", but should be " +
                                     std::to_string(expected[i]));
        largest = std::max(largest, error);
    }
    return largest;
}
