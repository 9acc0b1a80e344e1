/* invoke MODEL RUNS: runs a model on one thread, on an input of zeros. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tensorflow/lite/c/c_api.h>

int main(int argc, char **argv)
{
    TfLiteModel *model = argc == 3 ? TfLiteModelCreateFromFile(argv[1]) : NULL;
    TfLiteInterpreterOptions *options = TfLiteInterpreterOptionsCreate();
    TfLiteInterpreterOptionsSetNumThreads(options, 1);
    TfLiteInterpreter *interpreter = model ? TfLiteInterpreterCreate(model, options) : NULL;
    if (!interpreter || TfLiteInterpreterAllocateTensors(interpreter) != kTfLiteOk)
        return 1;
    for (long runs = strtol(argv[2], NULL, 10); runs > 0; runs--) {
        TfLiteTensor *input = TfLiteInterpreterGetInputTensor(interpreter, 0);
        memset(TfLiteTensorData(input), 0, TfLiteTensorByteSize(input));
        if (TfLiteInterpreterInvoke(interpreter) != kTfLiteOk)
            return 1;
        puts("a run took place");
    }
    return 0;
}
