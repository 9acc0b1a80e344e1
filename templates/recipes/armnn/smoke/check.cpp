// armnn-check --backend BACKEND MODEL --input FILE... --expect FILE... [OPTION...]
// Runs a .tflite, .onnx or .armnn model on that backend alone, and compares its outputs.
#include "model_file.h"
#include "runner/model_check.h"

#include <armnn/IRuntime.hpp>

static std::string type_letters(armnn::DataType type)
{
    switch (type) {
    case armnn::DataType::Float16:
        return "f2";
    case armnn::DataType::Float32:
        return "f4";
    case armnn::DataType::QAsymmS8:
    case armnn::DataType::QSymmS8:
        return "i1";
    case armnn::DataType::QAsymmU8:
        return "u1";
    case armnn::DataType::QSymmS16:
        return "i2";
    case armnn::DataType::Signed32:
        return "i4";
    case armnn::DataType::Signed64:
        return "i8";
    case armnn::DataType::Boolean:
        return "b1";
    default:
        return armnn::GetDataTypeName(type);
    }
}

static runner::Tensor describe(const Port &port, const armnn::TensorInfo &info)
{
    runner::Tensor tensor{port.name, type_letters(info.GetDataType()), {}, {}};
    if (info.GetShape().GetDimensionality() != armnn::Dimensionality::Scalar)
        for (unsigned i = 0; i < info.GetNumDimensions(); i++)
            tensor.shape.push_back(info.GetShape()[i]);
    return tensor;
}

// With no other backend on offer, a layer that this one lacks is an error, which names it.
static armnn::NetworkId load(armnn::IRuntime &runtime, const Model &model,
                             const std::string &backend)
{
    std::vector<std::string> reasons;
    armnn::NetworkId id = 0;
    armnn::OptimizerOptions options;
    if (const unsigned threads = runner::threads(0))
        options.m_ModelOptions.push_back({"CpuAcc", {{"NumberOfThreads", threads}}});
    try {
        auto optimized =
            armnn::Optimize(*model.network, {backend}, runtime.GetDeviceSpec(), options, reasons);
        std::string problem;
        if (runtime.LoadNetwork(id, std::move(optimized), problem) != armnn::Status::Success)
            throw std::runtime_error(problem);
    } catch (const armnn::Exception &problem) {
        throw std::runtime_error(reasons.empty() ? problem.what() : reasons.front());
    }
    return id;
}

static std::vector<runner::Tensor> infer(const runner::Check &check, const std::string &backend)
{
    const auto runtime = armnn::IRuntime::Create(armnn::IRuntime::CreationOptions());
    std::unique_ptr<const Model> read;
    armnn::NetworkId id = 0;
    const long long loading = runner::microseconds([&] {
        read.reset(new Model(read_model(check.model)));
        id = load(*runtime, *read, backend);
    });
    const Model &model = *read;

    std::vector<runner::Tensor> inputs;
    for (const Port &port : model.inputs)
        inputs.push_back(describe(port, runtime->GetInputTensorInfo(id, port.id)));
    runner::fill_inputs(check, inputs);
    armnn::InputTensors given;
    for (size_t i = 0; i < inputs.size(); i++) {
        armnn::TensorInfo info = runtime->GetInputTensorInfo(id, model.inputs[i].id);
        info.SetConstant();
        given.push_back({model.inputs[i].id, {info, inputs[i].bytes.data()}});
    }

    std::vector<runner::Tensor> outputs(model.outputs.size());
    armnn::OutputTensors taken;
    for (size_t i = 0; i < outputs.size(); i++) {
        const armnn::TensorInfo info = runtime->GetOutputTensorInfo(id, model.outputs[i].id);
        outputs[i] = describe(model.outputs[i], info);
        outputs[i].bytes.resize(info.GetNumBytes(), '\xff');
        taken.push_back({model.outputs[i].id, {info, outputs[i].bytes.data()}});
    }
    const auto run = [&] {
        if (runtime->EnqueueWorkload(id, given, taken) != armnn::Status::Success)
            throw std::runtime_error("the inference failed");
    };
    return runner::infer_and_time(loading, run, [&] { return outputs; });
}

int main(int argc, char **argv)
try {
    const runner::Check check = runner::read_arguments(argc, argv, {"--backend"});
    const auto backend = check.own.find("--backend");
    const auto outputs = infer(check, backend == check.own.end() ? "CpuRef" : backend->second);
    std::printf("%s\n", runner::judge(check, outputs).c_str());
    return 0;
} catch (const std::exception &problem) {
    std::printf("%s\n", problem.what());
    return 1;
}
