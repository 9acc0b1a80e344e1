# shellcheck shell=sh
cmake_configure -DFLATBUFFERS_BUILD_TESTS=OFF -DFLATBUFFERS_BUILD_FLATLIB=OFF
cmake_build flatc
install -D "$BUILD/flatc" "$PREFIX/bin/flatc"
