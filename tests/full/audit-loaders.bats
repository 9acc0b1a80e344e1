#!/usr/bin/env bats
# The audit against loaders that have to be downloaded: musl, and glibc 2.31 and 2.41.
# shellcheck disable=SC2016 # $ORIGIN is for the loader.
load ../common
load ../audit

setup_file() {
  export TRIXIE=$BATS_FILE_TMPDIR/trixie
  debian trixie arm64 "$TRIXIE" libc-bin musl-dev
}

glibc_board() {
  toolchain a64
  cp -al "$TRIXIE" board
  [ -e board/lib ] || ln -s usr/lib board/lib
}

musl_board() {
  toolchain a64
  MUSL=$TRIXIE/usr/lib/aarch64-linux-musl
  mkdir -p board/{etc,lib}
  cp "$MUSL/libc.so" board/lib/ld-musl-aarch64.so.1
}

musl_library() {
  library "$@" -nostdlib -L"$MUSL" -lc
}

musl_program() {
  program "$@" -nostdlib "$MUSL/Scrt1.o" -L"$MUSL" -lc -Wl,--dynamic-linker=/lib/ld-musl-aarch64.so.1
}

@test "glibc 2.41 refuses to dlopen a library with an executable stack, but starts with one" {
  glibc_board
  program "$OPENS_ARGUMENT"
  library app/lib/liba.so "$A"
  passes
  runs /app/bin/main /app/lib/liba.so
  library app/lib/liba.so "$A" -Wl,-z,execstack
  finds 'error exec-stack app/lib/liba.so'
  dies 'cannot enable executable stack' /app/bin/main /app/lib/liba.so
  program "$CALLS_A" -la "$OWN_LIB"
  finds 'warning exec-stack app/lib/liba.so'
  runs
}

@test "a folder of ld.so.conf serves once ldconfig has run" {
  glibc_board
  library board/vendor/liba.so "$A"
  program "$CALLS_A" board/vendor/liba.so
  echo /vendor >board/etc/ld.so.conf.d/vendor.conf
  finds 'warning needed app/bin/main'
  dies 'liba.so: cannot open'
  runs /usr/sbin/ldconfig
  cp jail/etc/ld.so.cache board/etc
  passes
  runs
}

@test "Debian 11's glibc refuses an old kernel, and a program that a newer toolchain linked" {
  toolchain a64
  debian bullseye arm64 board busybox
  cp board/bin/busybox app/bin
  passes --kernel 3.7
  runs -r 3.7.0 /app/bin/busybox true
  finds 'error kernel app/bin/busybox' --kernel 3.4
  dies 'kernel too old' -r 3.4.0 /app/bin/busybox true
  program "$NOTHING"
  finds 'error symbol-version app/bin/main'
  says __libc_start_main@GLIBC_2.34
  dies "version \`GLIBC_2.34' not found"
}

@test "a glibc program on a musl board, and the reverse" {
  musl_board
  musl_program "$NOTHING"
  passes
  runs
  program "$NOTHING"
  finds 'error interpreter app/bin/main'
  says /lib/ld-linux-aarch64.so.1 /lib/ld-musl-aarch64.so.1
  dies 'Could not open'
  rm -r board
  board a64
  musl_program "$NOTHING"
  finds 'error interpreter app/bin/main'
  dies 'Could not open'
}

@test "musl inherits RUNPATH, and drops a list with another variable" {
  musl_board
  musl_library app/lib/libb.so "$B"
  musl_library app/lib/liba.so "$A_CALLS_B" -lb
  musl_program "$CALLS_A" -la "$OWN_LIB" -Wl,--enable-new-dtags
  passes
  runs
  musl_library app/lib/liba.so "$A"
  musl_program "$CALLS_A" -la "$OWN_LIB:/\$LIB"
  finds 'error rpath app/bin/main'
  dies 'Error loading shared library liba.so'
}

@test "musl's path file replaces its default folders, and ld.so.conf means nothing" {
  musl_board
  musl_library board/usr/local/lib/liba.so "$A"
  musl_program "$CALLS_A" board/usr/local/lib/liba.so
  passes
  runs
  printf '/lib:/opt\n/vendor\n' >board/etc/ld-musl-aarch64.path
  echo /usr/local/lib >board/etc/ld.so.conf
  finds 'error needed app/bin/main'
  says 'searched /lib, /opt, /vendor'
  dies 'Error loading shared library liba.so'
  mv board/usr/local/lib board/vendor
  passes
  runs
}

@test "musl stands in for glibc's libraries, whatever the version, but lacks some symbols" {
  musl_board
  library app/lib/liba.so 'float expf(float); int a(void) { return expf(0) != 1; }' -lm
  musl_program "$CALLS_A" -la "$OWN_LIB" -Wl,--allow-shlib-undefined
  passes
  runs
  library app/lib/liba.so 'int gnu_get_libc_version(void); int a(void) { return !gnu_get_libc_version(); }'
  finds 'error undefined-symbol app/lib/liba.so'
  dies 'gnu_get_libc_version: symbol not found'
}

@test "musl cannot relocate a program's code" {
  musl_board
  local pointer='asm(".text; .balign 8; .quad main");'
  musl_program "$NOTHING $pointer" -Wl,-z,notext
  finds 'error textrel app/bin/main'
  dies 'Segmentation fault'
}
