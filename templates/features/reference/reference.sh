# Gives a model's case its inputs and expected outputs, from the official runtime for its FORMAT.
include features/wheels/wheels.sh
uses features/reference/record.py features/reference/made_up.py features/reference/given.py

# reference TASK [EMULATOR...]
reference() {
  task=$1
  shift
  with_wheels "$@" /usr/bin/python3 "$SCRIPTS/features/reference/record.py" \
    "$task" "$FORMAT" "$SCRIPTS/$STEP.json" "$OUT"
}

# A runtime picks its kernels by the CPU, and each rounds in its own way. So the outputs that are
# shipped come from an emulated CPU, which is the same on every host.
main() {
  note_inputs
  unpack_wheels "$WORK/out/$WHEELS"
  reference prepare
  case $(uname -m) in x86_64) cpu=SandyBridge,check=off ;; *) cpu=cortex-a72 ;; esac
  reference record "$WORK/out/$QEMU/qemu" -cpu "$cpu"
}
