# shellcheck shell=sh
flatc --python --gen-object-api --gen-onefile -o "$BUILD" onnxruntime/core/flatbuffers/schema/ort.fbs
cp "$RECIPE/trim/to_ort.py" "$BUILD"
emulated_python "$BUILD/to_ort.py" "$MODELS" "$PREFIX/share/models" "$BUILD/listed"
# Its comments name the files.
grep -v '^#' "$BUILD/listed" >"$OPERATORS"
