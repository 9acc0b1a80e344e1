// onnxruntime-check [--provider NAME] MODEL --input FILE... --expect FILE... [OPTION...]
// Runs a model with ONNX Runtime, and compares its outputs. What a provider such as XNNPACK does
// not take is left to the usual kernels, as it is in an application.
#include "runner/model_check.h"

#include <onnxruntime_cxx_api.h>

static std::string type_letters(ONNXTensorElementDataType type)
{
    // In the order of ONNX's numbers for them.
    static const std::vector<std::string> letters = {"undefined", "f4", "u1", "i1",     "u2",
                                                     "i2",        "i4", "i8", "string", "b1",
                                                     "f2",        "f8", "u4", "u8"};
    return type < letters.size() ? letters[type] : "ONNX's type " + std::to_string(type);
}

template <typename Info> static runner::Tensor describe(const char *name, const Info &info)
{
    runner::Tensor tensor{name, type_letters(info.GetElementType()), {}, {}};
    for (const int64_t length : info.GetShape()) {
        if (length < 0)
            tensor.open_axes.push_back(tensor.shape.size());
        tensor.shape.push_back(length < 0 ? 1 : length);
    }
    return tensor;
}

static runner::Tensor read_output(const char *name, const Ort::Value &value)
{
    if (!value.IsTensor())
        return {name, "sequence or map", {}, {}};
    runner::Tensor tensor = describe(name, value.GetTensorTypeAndShapeInfo());
    if (tensor.type.size() == 2)
        tensor.bytes.assign(value.GetTensorData<char>(),
                            runner::count(tensor.shape) *
                                runner::find_type(tensor.type, name).size);
    return tensor;
}

static std::vector<runner::Tensor> infer(Ort::Session &session, const runner::Check &check,
                                         long long loading)
{
    Ort::AllocatorWithDefaultOptions allocator;
    std::vector<runner::Tensor> inputs;
    for (size_t i = 0; i < session.GetInputCount(); i++)
        inputs.push_back(describe(session.GetInputNameAllocated(i, allocator).get(),
                                  session.GetInputTypeInfo(i).GetTensorTypeAndShapeInfo()));
    runner::fill_inputs(check, inputs);

    std::vector<const char *> input_names;
    std::vector<Ort::Value> values;
    for (const runner::Tensor &input : inputs) {
        const std::vector<int64_t> shape(input.shape.begin(), input.shape.end());
        const auto type =
            session.GetInputTypeInfo(values.size()).GetTensorTypeAndShapeInfo().GetElementType();
        input_names.push_back(input.name.c_str());
        values.push_back(Ort::Value::CreateTensor(allocator, shape.data(), shape.size(), type));
        input.bytes.copy(values.back().GetTensorMutableData<char>(), input.bytes.size());
    }
    std::vector<Ort::AllocatedStringPtr> owners;
    std::vector<const char *> names;
    for (size_t i = 0; i < session.GetOutputCount(); i++) {
        owners.push_back(session.GetOutputNameAllocated(i, allocator));
        names.push_back(owners.back().get());
    }

    std::vector<Ort::Value> results;
    const auto run = [&] {
        results = session.Run(Ort::RunOptions(), input_names.data(), values.data(), values.size(),
                              names.data(), names.size());
    };
    return runner::infer_and_time(loading, run, [&] {
        std::vector<runner::Tensor> outputs;
        outputs.reserve(results.size());
        for (const Ort::Value &value : results)
            outputs.push_back(read_output(names[outputs.size()], value));
        return outputs;
    });
}

int main(int argc, char **argv)
try {
    const runner::Check check = runner::read_arguments(argc, argv, {"--provider"});
    const Ort::Env environment(ORT_LOGGING_LEVEL_FATAL);
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(runner::threads());
    for (const auto &provider : check.own) {
        // A provider has threads of its own, which those of the runtime would starve by spinning.
        options.AddConfigEntry("session.intra_op.allow_spinning", "0");
        options.AppendExecutionProvider(
            provider.second, {{"intra_op_num_threads", std::to_string(runner::threads())}});
    }
    Ort::Session session(nullptr);
    const long long loading = runner::microseconds(
        [&] { session = Ort::Session(environment, check.model.c_str(), options); });
    std::printf("%s\n", runner::judge(check, infer(session, check, loading)).c_str());
    return 0;
} catch (const std::exception &problem) {
    std::printf("%s\n", problem.what());
    return 1;
}
