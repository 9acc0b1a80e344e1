# Builds the recipe NAME for the operators that the step LIST names. Without LIST, this is the step
# that compiles the core, which all lists share; CORE names that step. See docs/internals.md.
uses features/tuning/tuning.sh features/tuning/tune.py
uses features/trim/link.py features/trim/definitions.py features/trim/ninja_script.py features/trim/core.py

build_script() {
  export OPERATORS="${LIST:+$WORK/out/$LIST/operators}"
  : "${OPERATORS:=/dev/null}"
  run_recipe_script trim/build.sh "$OUT"
}

# link.py compiles the batches by itself.
BATCHED=$(on_off tuning_applies)
tuning_applies() {
  false
}

# trim_build TARGET [OPTION...]: the options are those of link.py. In the core it ends the script.
trim_build() {
  ninja -C "$BUILD" -t commands "$1" >"$BUILD/commands"
  shift
  for offered in "$DEPS"/sources/*/commands; do
    [ -f "$offered" ] || continue
    sed -i "s,@SOURCE@,${offered%/*},g" "$offered"
    set -- "$offered" "$@"
  done
  if [ -n "$LIST" ]; then
    [ -d "$BUILD/kept" ] || cp -R "$WORK/out/$CORE/objects" "$BUILD/kept"
    set -- "$@" --objects "$BUILD/kept"
  else
    set -- "$@" --objects "$OUT/objects" --core
  fi
  [ "$BATCHED" = OFF ] || set -- "$@" --list "$RECIPE/batches.ini" --mode "${TUNING_MODE:-build}"
  PYTHONPATH=$(dirname "$SCRIPTS/features/tuning/tune.py") python3 "$SCRIPTS/features/trim/link.py" \
    "$BUILD/commands" "$@" --source "$SOURCE" --jobs "$JOBS"
  [ -n "$LIST" ] || exit 0
}
