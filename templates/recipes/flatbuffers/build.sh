# shellcheck shell=sh
if ! has "$OPTION_FORMS" library; then
  cp -R include "$PREFIX"
  return
fi

cmake_configure -DFLATBUFFERS_BUILD_TESTS=OFF -DFLATBUFFERS_BUILD_FLATC=OFF
cmake_build
cmake_install

# Upstream's pkg-config file names the folder that it was installed into.
# shellcheck disable=SC2016 # pkg-config expands the variable
sed -i 's|=/.*/\([a-z]*\)$|=${pcfiledir}/../../\1|' "$PREFIX/lib/pkgconfig/flatbuffers.pc"
