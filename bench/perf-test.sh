#!/bin/sh
# Compiles onnxruntime_perf_test in ONNX Runtime's source, against Debian's packages. Upstream's build
# files would compile the whole runtime for it.
set -eu
sed '/HAS_/d; s/cmakedefine/define/' cmake/onnxruntime_config.h.in >onnxruntime/onnxruntime_config.h
cd onnxruntime
protoc -I/usr/lib/python3/dist-packages -Itest/proto --cpp_out=. tml.proto
printf '#include "%s"\n' tml.pb.cc test/perftest/*.cc test/perftest/posix/*.cc \
  test/onnx/TestCase.cc test/onnx/callback.cc test/onnx/heap_buffer.cc test/onnx/pb_helper.cc \
  test/onnx/tensorprotoutils.cc core/common/status.cc core/common/helper.cc core/common/logging/logging.cc \
  core/common/logging/capture.cc core/flatbuffers/flatbuffers_utils.cc core/platform/*.cc core/platform/posix/*.cc >all.cc
# The libraries that it will load give this function different versions, so it must ask for none.
echo 'void OrtGetApiBase(void) {}' | gcc -x c -shared -Wl,-soname,libonnxruntime.so.1 -o libonnxruntime.so -
g++ -std=c++17 -O1 -w -fpermissive -ffunction-sections -DNDEBUG -DONNX_ML -DONNX_NAMESPACE=onnx -DONNX_API= \
  -DDISABLE_ABSEIL -DPLATFORM_POSIX -I. -I../include/onnxruntime -I../include/onnxruntime/core/session -Itest/onnx \
  -Itest/util/include -I/usr/include/eigen3 -I/usr/include/safeint all.cc test/onnx/onnx_model_info.cc \
  -Wl,--gc-sections -L. -lonnxruntime -lonnx_proto -lprotobuf -lre2 -o /usr/local/bin/onnxruntime_perf_test
