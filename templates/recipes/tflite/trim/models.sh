# shellcheck shell=sh
flatc --python --gen-onefile -o "$BUILD" "$DEPS/include/tensorflow/lite/schema/schema.fbs"
PYTHONPATH=$BUILD python3 "$RECIPE/trim/survey.py" "$MODELS" >"$OPERATORS"
