# Passes on only the list of the step MODELS, so that new weights change nothing that is compiled.

main() {
  tee "$OUT/operators" <"$WORK/out/$MODELS/operators"
}
