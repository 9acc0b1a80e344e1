# shellcheck shell=sh
python3 "$RECIPE/trim/cut.py" "$OPERATORS"
if has "$OPTION_DELEGATES" xnnpack; then
  # shellcheck disable=SC2046 # A list of words.
  sh "$DEPS/sources/xnnpack/keep-kernels.sh" \
    $(sed -n 's/^type INT8$/8-bit/p; s/^operator DENSIFY$/sparse/p; /^float16$/p' "$OPERATORS")
  # XNNPACK brings the same.
  truncate -s 0 contained/pthreadpool/src/*.c
fi

# shellcheck source=templates/recipes/tflite/configure.sh
. "$RECIPE/configure.sh"
CFLAGS="$CFLAGS -ffunction-sections -fdata-sections"
CXXFLAGS="$CXXFLAGS -ffunction-sections -fdata-sections -fvisibility-inlines-hidden"
# That is all that it would take from FlatBuffers' library.
CXXFLAGS="$CXXFLAGS -DFLATBUFFERS_LOCALE_INDEPENDENT=0"
tflite_configure -DCMAKE_PROJECT_tensorflow-lite_INCLUDE="$RECIPE/trim/options.cmake"
lite=tensorflow/lite
trim_build tensorflow-lite \
  --always "$lite/core/[ckims]* $lite/core/api/* $lite/core/async/async_* $lite/[aglmosu]*.cc $lite/external_*
    $lite/c/* $lite/delegates/external/* $lite/delegates/xnnpack/* $lite/profiling/*
    */tflite_with_xnnpack_optional.cc */kernel_util.cc" \
  --varying "$lite/kernels/* */register.cc */flatbuffer_conversions.cc *xnnpack*"

# shellcheck source=templates/recipes/tflite/install.sh
. "$RECIPE/install.sh"
