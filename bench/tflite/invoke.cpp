// invoke MODEL RUNS: runs a model on one thread, on an input of zeros. Like the official wheel, and
// unlike the C interface, this resolver hands the model to XNNPACK if the library has that.
#include <tensorflow/lite/interpreter.h>
#include <tensorflow/lite/kernels/register.h>
#include <tensorflow/lite/model.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

int main(int argc, char **argv)
{
    const auto model = argc == 3 ? tflite::FlatBufferModel::BuildFromFile(argv[1]) : nullptr;
    const tflite::ops::builtin::BuiltinOpResolver operators;
    std::unique_ptr<tflite::Interpreter> interpreter;
    if (!model || tflite::InterpreterBuilder(*model, operators)(&interpreter, 1) != kTfLiteOk ||
        interpreter->AllocateTensors() != kTfLiteOk)
        return 1;
    for (long runs = std::strtol(argv[2], nullptr, 10); runs > 0; runs--) {
        const TfLiteTensor *input = interpreter->input_tensor(0);
        std::memset(input->data.raw, 0, input->bytes);
        if (interpreter->Invoke() != kTfLiteOk)
            return 1;
        std::puts("a run took place");
    }
    return 0;
}
