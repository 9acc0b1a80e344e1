# shellcheck shell=sh
cmake_configure -Dprotobuf_BUILD_TESTS=OFF -Dprotobuf_WITH_ZLIB=OFF
cmake_build protoc
install -D "$BUILD/protoc" "$PREFIX/bin/protoc"
