# shellcheck shell=sh disable=SC2046,SC2086 # The flags are lists.
mkdir -p "$PREFIX/bin"
"$CC" $BOARD_FLAGS multiply.c $(pkg-config --cflags --libs xnnpack) -Wl,--gc-sections \
  -o "$PREFIX/bin/xnnpack-smoke"
