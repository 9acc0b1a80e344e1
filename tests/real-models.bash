# Pretrained models, which come with no other file.

MODELS=$ROOT/build/real-models

provide_models() {
  [ ! -f "$MODELS/whisper.onnx" ] || return 0
  python3 -m venv "$MODELS/python"
  "$MODELS/python/bin/pip" install --quiet -r "$FIXTURES/resnet18.requirements.txt"
  "$MODELS/python/bin/python" -B "$FIXTURES/real-models.py" "$MODELS"
}

# Unpacks MediaPipe's wheel, whose .tflite files are under mediapipe/modules/.
mediapipe_models() {
  python3 -m pip download --quiet --no-deps --only-binary :all: --python-version 3.11 \
    --platform manylinux2014_x86_64 --require-hashes --requirement /dev/stdin <<<"mediapipe==0.10.14 --hash=sha256:a807328339e7356fda0bb14df12fedbf1d33bdf81649c5f8666b0026b1cc30b4"
  python3 -m zipfile --extract mediapipe-*.whl .
}
