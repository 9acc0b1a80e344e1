// Turns JSON into a buffer, and reads the values back from it.
#include <flatbuffers/idl.h>

#include <cstdio>

int main()
{
    flatbuffers::Parser parser;
    if (!parser.Parse("table Tensor { id:long; values:[float]; } root_type Tensor;") ||
        !parser.ParseJson("{ id: 5000000000, values: [0.5, 1.25, -3] }")) {
        std::printf("%s\n", parser.error_.c_str());
        return 1;
    }

    const auto *tensor =
        flatbuffers::GetRoot<flatbuffers::Table>(parser.builder_.GetBufferPointer());
    const auto id = tensor->GetField<int64_t>(flatbuffers::FieldIndexToOffset(0), 0);
    const auto *values =
        tensor->GetPointer<const flatbuffers::Vector<float> *>(flatbuffers::FieldIndexToOffset(1));
    float sum = 0;
    for (const float value : *values)
        sum += value;

    std::printf("read back id %lld and sum %g\n", static_cast<long long>(id), sum);
    return id == 5000000000 && sum == -1.25F ? 0 : 1;
}
