# Converts the profile's models with the TensorFlow of the step WHEELS.
include features/wheels/wheels.sh
uses features/tflite-convert/convert.py features/tflite-convert/graphs.py formats/tflite_model.py

main() {
  note_inputs
  unpack_wheels "$WORK/out/$WHEELS"
  with_wheels python3 "$SCRIPTS/features/tflite-convert/convert.py" "$SCRIPTS/models.json" "$OUT/share/models"
}
