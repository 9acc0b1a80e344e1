# Has the recipe NAME list the operators of its models, and convert them if it loads another form.
# Each line of COPIES is "INPUT PATH", a local file and its place. CONVERTED names further models,
# which the step `convert` has made.
include lib/recipe.sh features/wheels/wheels.sh

main() {
  note_inputs
  prepare_cross_build
  [ -z "$ARCHIVE" ] || unpack_download "$ARCHIVE" "$SOURCE"
  export MODELS="$BUILD/models" OPERATORS="$OUT/operators"
  mkdir "$MODELS"
  lines "$COPIES" | while read -r input path; do install -D -m 644 "$input" "$MODELS/$path"; done
  for model in $CONVERTED; do cp -R "$WORK/out/convert/share/models/$model" "$MODELS"; done
  [ -z "${WHEELS-}" ] || unpack_wheels "$WORK/out/$WHEELS"
  run_recipe_script trim/models.sh "$OUT"
}
