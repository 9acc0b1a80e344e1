// node-driver CPU|XNNPACK FOLDER...
// Runs each FOLDER/model.onnx on FOLDER/inputs, writes FOLDER/outputs, and prints a line for it.
// Those files hold values, in which a number has 64 bits. A tensor is its type, its rank, its
// lengths, and the count of its bytes before them; each string ends with a NUL. A sequence is -2
// and the count of its tensors before them. An optional value that is absent is -1.
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <fstream>
#include <iostream>

enum { NOTHING = -1, SEQUENCE = -2, STRING = ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING };

static int64_t take(std::istream &file)
{
    int64_t number = 0;
    file.read(reinterpret_cast<char *>(&number), sizeof number);
    return number;
}

static void put(std::ostream &file, int64_t number)
{
    file.write(reinterpret_cast<const char *>(&number), sizeof number);
}

static Ort::Value read_tensor(std::istream &file, int64_t type)
{
    std::vector<int64_t> shape(take(file));
    for (int64_t &length : shape)
        length = take(file);
    std::string bytes(take(file), '\0');
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    Ort::Value value =
        Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size(),
                                 static_cast<ONNXTensorElementDataType>(type));
    if (type != STRING)
        bytes.copy(value.GetTensorMutableData<char>(), bytes.size());
    for (size_t at = 0, i = 0; type == STRING && at < bytes.size(); at = bytes.find('\0', at) + 1)
        value.FillStringTensorElement(&bytes[at], i++);
    return value;
}

static Ort::Value read_value(std::istream &file)
{
    const int64_t type = take(file);
    if (type != SEQUENCE)
        return type == NOTHING ? Ort::Value(nullptr) : read_tensor(file, type);
    std::vector<Ort::Value> items;
    for (int64_t count = take(file); count > 0; count--)
        items.push_back(read_tensor(file, take(file)));
    return Ort::Value::CreateSequence(items);
}

static void write_tensor(std::ostream &file, const Ort::Value &value)
{
    // By ONNX's number for the type.
    static const std::vector<size_t> bits = {0,  32, 8,  8,   16, 16, 32, 64, 0, 8, 16, 64,
                                             32, 64, 64, 128, 16, 8,  8,  8,  8, 4, 4};
    const auto info = value.GetTensorTypeAndShapeInfo();
    const int type = info.GetElementType();
    std::string bytes;
    if (type != STRING)
        bytes.assign(value.GetTensorData<char>(), (info.GetElementCount() * bits.at(type) + 7) / 8);
    for (size_t i = 0; type == STRING && i < info.GetElementCount(); i++)
        bytes += value.GetStringTensorElement(i) + '\0';
    put(file, type);
    put(file, static_cast<int64_t>(info.GetDimensionsCount()));
    for (const int64_t length : info.GetShape())
        put(file, length);
    put(file, static_cast<int64_t>(bytes.size()));
    file << bytes;
}

static void write_value(std::ostream &file, const Ort::Value &value)
{
    if (!value.HasValue()) {
        put(file, NOTHING);
    } else if (value.IsTensor()) {
        write_tensor(file, value);
    } else {
        put(file, SEQUENCE);
        put(file, static_cast<int64_t>(value.GetCount()));
        for (int i = 0; i < static_cast<int>(value.GetCount()); i++)
            write_tensor(file, value.GetValue(i, Ort::AllocatorWithDefaultOptions()));
    }
}

static void run(Ort::Session session, const std::string &folder)
{
    const Ort::AllocatorWithDefaultOptions allocator;
    std::ifstream given(folder + "/inputs", std::ios::binary);
    std::vector<Ort::AllocatedStringPtr> owners;
    std::vector<const char *> inputs, outputs;
    std::vector<Ort::Value> values;
    for (size_t i = 0; i < session.GetInputCount(); i++) {
        if (Ort::Value value = read_value(given)) {
            values.push_back(std::move(value));
            inputs.push_back(
                owners.emplace_back(session.GetInputNameAllocated(i, allocator)).get());
        }
    }
    for (size_t i = 0; i < session.GetOutputCount(); i++)
        outputs.push_back(owners.emplace_back(session.GetOutputNameAllocated(i, allocator)).get());

    std::ofstream results(folder + "/outputs", std::ios::binary);
    for (const Ort::Value &value : session.Run(Ort::RunOptions(), inputs.data(), values.data(),
                                               values.size(), outputs.data(), outputs.size()))
        write_value(results, value);
}

int main(int argc, char **argv)
try {
    const Ort::Env environment(ORT_LOGGING_LEVEL_FATAL);
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    if (argc > 1 && std::string(argv[1]) != "CPU")
        options.AppendExecutionProvider(argv[1], {{"intra_op_num_threads", "2"}});
    for (int i = 2; i < argc; i++) {
        std::string line = "ran";
        try {
            const std::string folder = argv[i];
            run(Ort::Session(environment, (folder + "/model.onnx").c_str(), options), folder);
        } catch (const Ort::Exception &problem) {
            line = std::string("refused ") + problem.what();
        }
        std::replace(line.begin(), line.end(), '\n', ' ');
        std::cout << line << '\n' << std::flush;
    }
} catch (const std::exception &problem) {
    std::cerr << problem.what() << '\n';
    return 1;
}
