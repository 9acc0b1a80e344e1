# shellcheck shell=sh
cmake_configure -Dprotobuf_BUILD_TESTS=OFF -Dprotobuf_BUILD_PROTOC_BINARIES=OFF \
  -Dprotobuf_BUILD_SHARED_LIBS=ON -Dprotobuf_WITH_ZLIB=OFF
cmake_build libprotobuf
cmake_install libprotobuf protobuf-headers
