# shellcheck shell=sh
# ruy has cpuinfo as a submodule.
rm -rf third_party/cpuinfo
cp -R contained/cpuinfo third_party/cpuinfo
cmake_configure -DRUY_MINIMAL_BUILD=ON -DCPUINFO_LIBRARY_TYPE=static -DCPUINFO_BUILD_TOOLS=OFF
cmake_build

mkdir -p "$PREFIX/lib" "$PREFIX/include"
find "$BUILD" -name 'lib*.a' -exec cp -t "$PREFIX/lib" {} +
find ruy -name '*.h' -exec cp --parents -t "$PREFIX/include" {} +
