# shellcheck shell=sh
cp "$RECIPE/CMakeLists.txt" .
cmake_configure
cmake_build
cmake_install
