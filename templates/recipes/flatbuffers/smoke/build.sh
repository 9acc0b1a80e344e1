# shellcheck shell=sh disable=SC2086 # The flags are lists.
mkdir -p "$PREFIX/bin"
"$CXX" $CXXFLAGS -std=c++17 round_trip.cpp $LDFLAGS -lflatbuffers -o "$PREFIX/bin/flatbuffers-smoke"
