/* Times a model in ONNX Runtime, through its C interface.
 *
 * usage: infer xnnpack|cpu MODEL [RUNS [THREADS [FILE]]]
 *
 * Every input is filled with ones. An open length is 1 on the first axis, and otherwise 128.
 * FILE gets the floats of the first output. */
#include <onnxruntime_c_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_PORTS = 64, MOST_AXES = 8, OPEN_LENGTH = 128 };

static const OrtApi *ort;

static void require(int good, const char *problem)
{
    if (!good) {
        fprintf(stderr, "infer: %s\n", problem);
        exit(1);
    }
}

static void check(OrtStatus *status)
{
    require(!status, status ? ort->GetErrorMessage(status) : "");
}

static OrtSession *load(OrtEnv *environment, const char *model, int xnnpack, const char *threads)
{
    OrtSessionOptions *options = NULL;
    check(ort->CreateSessionOptions(&options));
    check(ort->SetIntraOpNumThreads(options, (int)strtol(threads, NULL, 10)));
    if (xnnpack) {
        /* XNNPACK is used only if it is asked for. It has threads of its own, which those of
         * ONNX Runtime would starve if they were left to spin. */
        const char *key = "intra_op_num_threads";
        check(ort->AddSessionConfigEntry(options, "session.intra_op.allow_spinning", "0"));
        check(ort->SessionOptionsAppendExecutionProvider(options, "XNNPACK", &key, &threads, 1));
    }
    OrtSession *session = NULL;
    check(ort->CreateSession(environment, model, options, &session));
    ort->ReleaseSessionOptions(options);
    return session;
}

static OrtValue *make_input(const OrtSession *session, size_t index, OrtAllocator *allocator)
{
    OrtTypeInfo *type_info = NULL;
    const OrtTensorTypeAndShapeInfo *info = NULL;
    ONNXTensorElementDataType type = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    int64_t shape[MOST_AXES];
    size_t rank = 0, count = 1;
    check(ort->SessionGetInputTypeInfo(session, index, &type_info));
    check(ort->CastTypeInfoToTensorInfo(type_info, &info));
    require(info != NULL, "an input is no tensor");
    check(ort->GetTensorElementType(info, &type));
    check(ort->GetDimensionsCount(info, &rank));
    require(rank <= MOST_AXES, "an input has too many axes");
    check(ort->GetDimensions(info, shape, rank));
    ort->ReleaseTypeInfo(type_info);
    for (size_t axis = 0; axis < rank; axis++) {
        if (shape[axis] < 0)
            shape[axis] = axis == 0 ? 1 : OPEN_LENGTH;
        count *= (size_t)shape[axis];
    }

    OrtValue *value = NULL;
    void *data = NULL;
    check(ort->CreateTensorAsOrtValue(allocator, shape, rank, type, &value));
    check(ort->GetTensorMutableData(value, &data));
    int is_float = type == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
    require(is_float || type == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64,
            "this example fills only float32 and int64");
    for (size_t i = 0; i < count; i++) {
        if (is_float)
            ((float *)data)[i] = 1;
        else
            ((int64_t *)data)[i] = 1;
    }
    return value;
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void save(OrtValue *output, const char *path)
{
    OrtTensorTypeAndShapeInfo *info = NULL;
    ONNXTensorElementDataType type = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    size_t count = 0;
    void *data = NULL;
    check(ort->GetTensorTypeAndShape(output, &info));
    check(ort->GetTensorElementType(info, &type));
    check(ort->GetTensorShapeElementCount(info, &count));
    check(ort->GetTensorMutableData(output, &data));
    ort->ReleaseTensorTypeAndShapeInfo(info);
    require(type == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, "this example saves only float32");

    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, sizeof(float), count, file) == count && fclose(file) == 0,
            "cannot write the output");
}

/* Asks for the first output alone. PATH may be NULL. */
static void time_runs(OrtSession *session, long runs, const char *path)
{
    OrtAllocator *allocator = NULL;
    char *names[MOST_PORTS], *wanted = NULL;
    OrtValue *inputs[MOST_PORTS];
    size_t count = 0;
    check(ort->GetAllocatorWithDefaultOptions(&allocator));
    check(ort->SessionGetOutputName(session, 0, allocator, &wanted));
    check(ort->SessionGetInputCount(session, &count));
    require(count <= MOST_PORTS, "the model has too many inputs");
    for (size_t i = 0; i < count; i++) {
        check(ort->SessionGetInputName(session, i, allocator, &names[i]));
        inputs[i] = make_input(session, i, allocator);
    }

    for (long run = 1; run <= runs; run++) {
        OrtValue *output = NULL;
        double start = milliseconds();
        check(ort->Run(session, NULL, (const char *const *)names, (const OrtValue *const *)inputs,
                       count, (const char *const *)&wanted, 1, &output));
        printf("run %ld took %.1f ms\n", run, milliseconds() - start);
        if (path && run == runs)
            save(output, path);
        ort->ReleaseValue(output);
    }

    for (size_t i = 0; i < count; i++) {
        ort->ReleaseValue(inputs[i]);
        check(ort->AllocatorFree(allocator, names[i]));
    }
    check(ort->AllocatorFree(allocator, wanted));
}

int main(int argc, char **argv)
{
    require(
        argc >= 3 && argc <= 6 && (!strcmp(argv[1], "xnnpack") || !strcmp(argv[1], "cpu")),
        "give xnnpack or cpu, a MODEL, and perhaps the numbers of RUNS and THREADS, and a FILE");
    ort = OrtGetApiBase()->GetApi(ORT_API_VERSION);
    require(ort != NULL, "the library is older than its headers");

    OrtEnv *environment = NULL;
    check(ort->CreateEnv(ORT_LOGGING_LEVEL_WARNING, "infer", &environment));
    OrtSession *session =
        load(environment, argv[2], !strcmp(argv[1], "xnnpack"), argc > 4 ? argv[4] : "1");
    time_runs(session, argc > 3 ? strtol(argv[3], NULL, 10) : 1, argc > 5 ? argv[5] : NULL);
    ort->ReleaseSession(session);
    ort->ReleaseEnv(environment);
    return 0;
}
