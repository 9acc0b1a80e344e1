# Gives a model's case its inputs and expected outputs, from the official runtime for its FORMAT.
include features/wheels/wheels.sh
uses features/reference/record.py features/reference/made_up.py features/reference/given.py

main() {
  note_inputs
  unpack_wheels "$WORK/out/$WHEELS"
  program=$SCRIPTS/features/reference/record.py
  with_wheels python3 "$program" prepare "$FORMAT" "$SCRIPTS/$STEP.json" "$OUT"
  emulated_python "$program" record "$FORMAT" "$SCRIPTS/$STEP.json" "$OUT"
}
