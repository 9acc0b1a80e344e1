# shellcheck shell=sh
# The distribution's cross compiler. The env step puts the board's values before this text, and
# every cross build loads the result; so can a person, in the env image.
export CROSS_PREFIX="$TRIPLET-"
export CC="$TRIPLET-gcc" CXX="$TRIPLET-g++" AR="$TRIPLET-ar" RANLIB="$TRIPLET-ranlib" STRIP="$TRIPLET-strip"
export CFLAGS="$BOARD_FLAGS -ffile-prefix-map=$WORK=/envgen"
export CXXFLAGS="$CFLAGS" ASMFLAGS="$CFLAGS"
export CMAKE_TOOLCHAIN_FILE="$WORK/out/env/toolchain.cmake"

# runtime_library NAME: prints where the toolchain keeps that shared library, or fails.
runtime_library() {
  # shellcheck disable=SC2086 # CFLAGS is a list of flags.
  set -- "$("$CXX" $CFLAGS -print-file-name="$1")"
  case $1 in /*) realpath "$1" ;; *) return 1 ;; esac
}

# runtime_licence PATH: prints the file that holds the licence of that library.
runtime_licence() {
  echo "/usr/share/doc/$(dpkg-query -S "$1" | cut -d: -f1)/copyright"
}
