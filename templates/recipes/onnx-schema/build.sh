# shellcheck shell=sh
# Arm NN's parser prints and reads models as text, which protobuf's lite runtime cannot do.
sed -i '/^option optimize_for = LITE_RUNTIME;$/d' onnx/onnx.proto

mkdir -p "$PREFIX/share/onnx"
protoc --cpp_out="$PREFIX/share" onnx/onnx.proto
cp -R onnx/backend/test/data/pytorch-converted "$PREFIX/share/onnx/test-data"
