# Pretrained models, which come with no other file.

MODELS=$ROOT/build/real-models

provide_models() {
  [ ! -f "$MODELS/whisper.onnx" ] || return 0
  python3 -m venv "$MODELS/python"
  "$MODELS/python/bin/pip" install --quiet -r "$FIXTURES/resnet18.requirements.txt"
  "$MODELS/python/bin/python" -B "$FIXTURES/real-models.py" "$MODELS"
}
