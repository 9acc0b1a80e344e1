// tflite-check [--delegate LIBRARY [--option KEY=VALUE]...] MODEL --input FILE... --expect FILE...
// Runs a model with TF Lite, and compares its outputs. A delegate must take every operator.
#include "runner/model_check.h"

#include <tensorflow/lite/delegates/external/external_delegate.h>
#include <tensorflow/lite/interpreter.h>
#include <tensorflow/lite/kernels/register.h>
#include <tensorflow/lite/model.h>

using Delegate = std::unique_ptr<TfLiteDelegate, decltype(&TfLiteExternalDelegateDelete)>;

static void require(bool good, const std::string &what)
{
    if (!good)
        throw std::runtime_error("TF Lite cannot " + what);
}

static runner::Tensor describe(const TfLiteTensor &tensor)
{
    // By name, since an older release lacks some of the constants.
    static const std::map<std::string, std::string> letters = {
        {"FLOAT16", "f2"}, {"FLOAT32", "f4"}, {"FLOAT64", "f8"}, {"BOOL", "b1"},
        {"INT8", "i1"},    {"INT16", "i2"},   {"INT32", "i4"},   {"INT64", "i8"},
        {"UINT8", "u1"},   {"UINT16", "u2"},  {"UINT32", "u4"},  {"UINT64", "u8"},
    };
    const auto known = letters.find(TfLiteTypeGetName(tensor.type));
    return {tensor.name ? tensor.name : "",
            known == letters.end() ? TfLiteTypeGetName(tensor.type) : known->second,
            runner::Shape(tensor.dims->data, tensor.dims->data + tensor.dims->size),
            {}};
}

static Delegate load_delegate(const runner::Check &check)
{
    const auto library = check.own.find("--delegate");
    if (library == check.own.end())
        return {nullptr, TfLiteExternalDelegateDelete};

    std::map<std::string, std::string> settings;
    for (const auto &[option, setting] : check.own)
        if (option == "--option")
            settings[setting.substr(0, setting.find('='))] = setting.substr(setting.find('=') + 1);
    if (runner::threads(0) != 0)
        settings["number-of-threads"] = std::to_string(runner::threads());
    auto options = TfLiteExternalDelegateOptionsDefault(library->second.c_str());
    for (const auto &[key, value] : settings)
        options.insert(&options, key.c_str(), value.c_str());
    Delegate delegate(TfLiteExternalDelegateCreate(&options), TfLiteExternalDelegateDelete);
    require(delegate && delegate->Prepare, "load the delegate " + library->second);
    return delegate;
}

// TF Lite runs by itself whatever a delegate declines, and only its plan shows that.
static std::string hand_over(tflite::Interpreter &interpreter, TfLiteDelegate *delegate)
{
    const size_t operators = interpreter.execution_plan().size();
    require(interpreter.ModifyGraphWithDelegate(delegate) == kTfLiteOk, "apply the delegate");
    std::string declined;
    for (const int index : interpreter.execution_plan()) {
        const auto &[node, kernel] = *interpreter.node_and_registration(index);
        const auto code = static_cast<tflite::BuiltinOperator>(kernel.builtin_code);
        if (!node.delegate)
            declined += std::string(declined.empty() ? "" : ", ") +
                        (kernel.custom_name ? kernel.custom_name : EnumNameBuiltinOperator(code));
    }
    if (!declined.empty())
        throw std::runtime_error("the delegate does not support " + declined);
    return "the delegate took all " + std::to_string(operators) + " operators; ";
}

// A runtime that has XNNPACK hands it what it can compute, without being asked.
static std::string describe_plan(const tflite::Interpreter &interpreter, size_t operators)
{
    size_t left = 0;
    for (const int index : interpreter.execution_plan())
        left += !interpreter.node_and_registration(index)->first.delegate;
    if (left == operators)
        return "";
    return "XNNPACK took " + std::to_string(operators - left) + " of " + std::to_string(operators) +
           " operators; ";
}

// Gives the model the shapes of the files, where its own are open.
static std::vector<runner::Tensor> read_inputs(tflite::Interpreter &interpreter,
                                               const runner::Check &check)
{
    std::vector<runner::Tensor> inputs;
    for (const int index : interpreter.inputs()) {
        inputs.push_back(describe(*interpreter.tensor(index)));
        const TfLiteIntArray *signature = interpreter.tensor(index)->dims_signature;
        for (int axis = 0; signature && axis < signature->size; axis++)
            if (signature->data[axis] < 0)
                inputs.back().open_axes.push_back(axis);
    }
    runner::fill_inputs(check, inputs);
    for (size_t i = 0; i < inputs.size(); i++) {
        const std::vector<int> shape(inputs[i].shape.begin(), inputs[i].shape.end());
        require(interpreter.ResizeInputTensor(interpreter.inputs()[i], shape) == kTfLiteOk,
                "resize '" + inputs[i].name + "'");
    }
    return inputs;
}

static std::vector<runner::Tensor> read_outputs(const tflite::Interpreter &interpreter)
{
    std::vector<runner::Tensor> outputs;
    for (const int index : interpreter.outputs()) {
        const TfLiteTensor &output = *interpreter.tensor(index);
        outputs.push_back(describe(output));
        outputs.back().bytes.assign(output.data.raw, output.bytes);
    }
    return outputs;
}

static std::vector<runner::Tensor> infer(tflite::Interpreter &interpreter,
                                         const std::vector<runner::Tensor> &inputs,
                                         long long loading)
{
    loading += runner::microseconds(
        [&] { require(interpreter.AllocateTensors() == kTfLiteOk, "prepare the model"); });
    const auto run = [&] {
        for (size_t i = 0; i < inputs.size(); i++)
            inputs[i].bytes.copy(interpreter.input_tensor(i)->data.raw, inputs[i].bytes.size());
        require(interpreter.Invoke() == kTfLiteOk, "run the model");
    };
    return runner::infer_and_time(loading, run, [&] { return read_outputs(interpreter); });
}

int main(int argc, char **argv)
try {
    const runner::Check check = runner::read_arguments(argc, argv, {"--delegate", "--option"});
    const Delegate delegate = load_delegate(check);
    const tflite::ops::builtin::BuiltinOpResolver operators;
    std::unique_ptr<tflite::FlatBufferModel> model;
    std::unique_ptr<tflite::Interpreter> interpreter;
    long long loading = runner::microseconds([&] {
        model = tflite::FlatBufferModel::VerifyAndBuildFromFile(check.model.c_str());
        require(model != nullptr, "read " + check.model);
        require(tflite::InterpreterBuilder(*model, operators)(&interpreter, runner::threads(-1)) ==
                    kTfLiteOk,
                "load the model");
    });
    const std::vector<runner::Tensor> inputs = read_inputs(*interpreter, check);
    const size_t count = interpreter->execution_plan().size();
    std::string taken;
    if (delegate)
        loading += runner::microseconds([&] { taken = hand_over(*interpreter, delegate.get()); });
    const std::string verdict = runner::judge(check, infer(*interpreter, inputs, loading));
    if (!delegate)
        taken = describe_plan(*interpreter, count);
    std::printf("%s%s\n", taken.c_str(), verdict.c_str());
    return 0;
} catch (const std::exception &problem) {
    std::printf("%s\n", problem.what());
    return 1;
}
