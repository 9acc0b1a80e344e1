# shellcheck shell=sh
# Describes the toolchain to the shell and to CMake, and checks that it can link for the board.

main() {
  {
    echo "WORK=$WORK"
    export -p | grep -E '^export (TRIPLET|BOARD_[A-Z_]+)='
    cat "$SCRIPTS/$TOOLCHAIN"
  } >"$OUT/toolchain.sh"
  cp "$SCRIPTS/toolchains/toolchain.cmake" "$OUT"
  # shellcheck source=/dev/null
  . "$OUT/toolchain.sh"

  echo 'int main() { return 0; }' >empty.cpp
  # shellcheck disable=SC2086 # CXXFLAGS is a list of flags.
  "$CXX" $CXXFLAGS empty.cpp -o empty || fail "$CXX cannot build with $BOARD_FLAGS"
  # A new compiler changes this output, so the steps that used the old one are redone.
  "$CXX" --version | head -n 1 | tee "$OUT/compiler"
}
