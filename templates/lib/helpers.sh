# The helpers that a recipe's scripts may call; docs/reference.md is their contract.

# has LIST WORD: is WORD one of the space-separated LIST?
has() {
  case " $1 " in *" $2 "*) return 0 ;; esac
  return 1
}

# on_off COMMAND...: prints ON if COMMAND succeeds, else OFF.
on_off() {
  if "$@"; then echo ON; else echo OFF; fi
}

# tuning_applies: are the compilers' jobs joined into batches? features/tuning says so.
tuning_applies() {
  false
}

# cmake_configure [ARGUMENT...]: configures the current folder into $BUILD. Here and below, -S, -B
# and --install are avoided, which Ubuntu 18.04's CMake lacks.
cmake_configure() (
  if tuning_applies; then
    set -- -DCMAKE_CXX_COMPILER_LAUNCHER="$(tuning_launcher)" "$@"
  fi
  set -- "$@" "$PWD"
  mkdir -p "$BUILD"
  cd "$BUILD" || exit
  cmake -G Ninja -Wno-dev --no-warn-unused-cli \
    ${CMAKE_TOOLCHAIN_FILE:+"-DCMAKE_TOOLCHAIN_FILE=$CMAKE_TOOLCHAIN_FILE"} \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_SKIP_RPATH=ON \
    -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib "$@"
)

# cmake_build [TARGET...]
cmake_build() {
  if tuning_applies; then
    tuning_build ninja -C "$BUILD" -j "$JOBS" -k 0 "$@"
  else
    ninja -C "$BUILD" -j "$JOBS" "$@"
  fi
}

# cmake_install [COMPONENT...]: installs those components, or everything, into $PREFIX.
cmake_install() {
  [ $# -gt 0 ] || cmake -P "$BUILD/cmake_install.cmake"
  for component; do
    cmake -DCOMPONENT="$component" -P "$BUILD/cmake_install.cmake"
  done
}

# meson_configure [ARGUMENT...]: configures the current folder into $BUILD. Meson takes CFLAGS and
# the like from the environment by itself.
meson_configure() {
  cat >"$BUILD/cross.ini" <<EOF
[binaries]
c = '$CC'
cpp = '$CXX'
ar = '$AR'
strip = '$STRIP'
pkgconfig = 'pkg-config'

[host_machine]
system = '$BOARD_OS'
cpu_family = '${BOARD_PROCESSOR%v?l}'
cpu = '$BOARD_CPU'
endian = 'little'
EOF
  meson setup --cross-file "$BUILD/cross.ini" --prefix "$PREFIX" --libdir lib --buildtype release \
    --wrap-mode nodownload "$@" "$BUILD"
}

# meson_build [TARGET...]
meson_build() {
  ninja -C "$BUILD" -j "$JOBS" "$@"
}

meson_install() {
  meson install -C "$BUILD" --no-rebuild
}

# autotools_configure [ARGUMENT...]: runs the current folder's configure script, for make to follow.
autotools_configure() {
  sh ./configure ${CROSS_PREFIX:+"--host=$TRIPLET"} --prefix="$PREFIX" --libdir="$PREFIX/lib" \
    CFLAGS="-O2 $CFLAGS" CXXFLAGS="-O2 $CXXFLAGS" "$@"
}

# make_build [ARGUMENT...]: runs make, whose command line wins over a Makefile's own choice of tools.
make_build() {
  make -j "$JOBS" CC="$CC" CXX="$CXX" ${CROSS_PREFIX:+"AR=$AR" "RANLIB=$RANLIB" "STRIP=$STRIP"} "$@"
}

# pkg_config_file NAME LIBS [REQUIRES]: installs NAME.pc, which holds wherever $PREFIX is copied to.
pkg_config_file() {
  mkdir -p "$PREFIX/lib/pkgconfig"
  cat >"$PREFIX/lib/pkgconfig/$1.pc" <<EOF
prefix=\${pcfiledir}/../..
libdir=\${prefix}/lib
includedir=\${prefix}/include

Name: $1
Description: $1, of the recipe $NAME
Version: $VERSION
Requires: ${3-}
Cflags: -I\${includedir}
Libs: -L\${libdir} -Wl,-rpath-link,\${libdir} $2
EOF
}

# scons_build [ARGUMENT...]: runs SCons in the current folder. Tuning needs an SConstruct that
# takes CXX from the environment and passes the environment on to its commands.
scons_build() (
  if tuning_applies; then
    CXX="$(tuning_launcher) $CXX"
    tuning_build scons -j "$JOBS" --keep-going "$@"
  else
    scons -j "$JOBS" "$@"
  fi
)
