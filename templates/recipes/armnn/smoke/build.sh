# shellcheck shell=sh disable=SC2086 # The flags are lists.
data=$PREFIX/share/armnn/smoke
mkdir -p "$PREFIX/bin" "$data"
set -- -larmnn

if has "$OPTION_PARSERS" onnx; then
  set -- -DWITH_ONNX -larmnnOnnxParser "$@"
  for name in AvgPool2d BatchNorm2d_eval Conv2d Conv2d_dilated Conv2d_padding Conv2d_strided \
    Linear MaxPool2d ReLU Sigmoid; do
    mkdir -p "$data/onnx"
    cp -R "$DEPS/share/onnx/test-data/test_$name" "$data/onnx"
  done
fi
if has "$OPTION_PARSERS" tflite; then
  set -- -DWITH_TFLITE -larmnnTfLiteParser "$@"
  python3 tflite_model.py >network.json
  flatc --binary -o "$data" "$DEPS/include/tensorflow/lite/schema/schema.fbs" network.json
fi
if [ "$OPTION_SERIALIZER" = true ]; then
  set -- -DWITH_SERIALIZER -larmnnSerializer "$@"
fi

"$CXX" $CXXFLAGS -std=c++17 -Wno-psabi main.cpp $LDFLAGS "$@" -o "$PREFIX/bin/armnn-smoke"
