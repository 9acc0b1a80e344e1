// invoke MODEL RUNS FILE: runs a model on one thread, on an input of zeros, and saves its output.
// Like the official wheel, and unlike the C interface, this resolver hands the model to XNNPACK if
// the library has that.
#include <tensorflow/lite/interpreter.h>
#include <tensorflow/lite/kernels/register.h>
#include <tensorflow/lite/model.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

int main(int argc, char **argv)
{
    const auto model = argc == 4 ? tflite::FlatBufferModel::BuildFromFile(argv[1]) : nullptr;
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
    const TfLiteTensor *output = interpreter->output_tensor(0);
    std::ofstream file(argv[3], std::ios::binary);
    return file.write(output->data.raw, static_cast<std::streamsize>(output->bytes)) ? 0 : 1;
}
