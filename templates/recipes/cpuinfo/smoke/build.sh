# shellcheck shell=sh disable=SC2046,SC2086 # The flags are lists.
mkdir -p "$PREFIX/bin"
"$CC" $BOARD_FLAGS cores.c $(pkg-config --cflags --libs libcpuinfo) -pthread -o "$PREFIX/bin/cpuinfo-smoke"
