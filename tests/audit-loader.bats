#!/usr/bin/env bats
# The audit finds libraries and symbols where glibc's loader does, and nowhere else.
# shellcheck disable=SC2016 # $ORIGIN is for the loader.
load common
load audit

# main needs liba.so, which needs libb.so and has no search path of its own.
chain() {
  library app/lib/libb.so "$B"
  library app/lib/liba.so "$A_CALLS_B" -lb
  program "$CALLS_A" -la "$@"
}

@test "RPATH is inherited, unless the library has a RUNPATH; RUNPATH is not" {
  board a64
  chain "$OWN_LIB" -Wl,--disable-new-dtags
  passes
  runs
  patchelf --set-rpath /lib app/lib/liba.so
  finds 'error needed app/lib/liba.so'
  dies 'libb.so: cannot open'
  chain "$OWN_LIB" -Wl,--enable-new-dtags
  finds 'error needed app/lib/liba.so'
  says 'no search path leads to app/lib/libb.so'
  dies 'libb.so: cannot open'
  patchelf --set-rpath '${ORIGIN}/.' app/lib/liba.so
  passes
  runs
}

@test "a library that is loaded already needs no search" {
  board a64
  chain "$OWN_LIB" -Wl,--no-as-needed -lb
  passes
  runs
}

@test "a library's \$ORIGIN is where its link was found" {
  board a64
  chain "$OWN_LIB"
  patchelf --set-rpath '$ORIGIN' app/lib/liba.so
  mkdir app/real
  mv app/lib/liba.so app/real
  ln -s ../real/liba.so app/lib
  passes
  runs
  mv app/lib/libb.so app/real
  finds 'error needed app/real/liba.so'
  dies 'libb.so: cannot open'
}

@test "the loader's own default folders count, and no others" {
  board a64
  library "board/usr/lib/$TRIPLET/liba.so" "$A"
  program "$CALLS_A" "board/usr/lib/$TRIPLET/liba.so"
  passes
  runs
  mv board/usr/lib board/usr/lib64
  mv board/usr/lib64/*/liba.so board/usr/lib64
  finds 'error needed app/bin/main'
  dies 'liba.so: cannot open'
}

@test "ld.so.conf is read with its includes, and counts once it is cached" {
  board a64
  library board/vendor/liba.so "$A"
  program "$CALLS_A" board/vendor/liba.so
  finds 'error needed app/bin/main'
  mkdir board/etc/conf.d
  echo 'include conf.d/*.conf /etc/ld.so.conf' >board/etc/ld.so.conf
  printf '# A comment\n /vendor # Another\n' >board/etc/conf.d/vendor.conf
  finds 'warning needed app/bin/main'
  says ldconfig
  dies 'liba.so: cannot open'
}

@test "a library of another machine is passed over, but a linker script ends the search" {
  board a64
  library board/usr/lib/liba.so "$A"
  program "$CALLS_A" board/usr/lib/liba.so
  toolchain hf
  library board/lib/liba.so "$A"
  toolchain a64
  passes
  runs
  printf '/* %s */\n' {1..50} >board/lib/liba.so
  finds 'error needed app/bin/main'
  says '/lib/liba.so is damaged, or no shared library'
  dies 'invalid ELF header'
}

@test "links are followed inside the root filesystem only" {
  board a64
  library "$PWD/outside/liba.so" "$A"
  program "$CALLS_A" outside/liba.so
  for target in "$PWD/outside/liba.so" ../../outside/liba.so liba.so; do
    ln -sf "$target" board/lib/liba.so
    finds 'error needed app/bin/main'
    dies 'liba.so'
  done
  mv outside board
  ln -sf /outside/liba.so board/lib/liba.so
  passes
  runs
}

@test "a library without a soname is needed by its path" {
  board a64
  compile app/lib/liba.so "$A" -shared
  program "$CALLS_A" "$PWD/app/lib/liba.so" "$OWN_LIB"
  run -1 envgen audit app --rootfs board
  contains "$output" -Wl,-soname
  dies 'cannot open'
}

@test "a weak symbol may be missing" {
  board a64
  program 'int a(void) __attribute__((weak)); int main(void) { return a ? a() : 0; }'
  passes
  runs
}

@test "a symbol must have its version, in whichever library" {
  board a64
  echo 'V1 { a; }; V2 { b; };' >versions
  library board/lib/liba.so "$A $B" -Wl,--version-script=versions
  program "$CALLS_A" board/lib/liba.so
  library board/lib/libb.so "$A $B" -Wl,--version-script=versions
  library board/lib/liba.so "$B" -Wl,--version-script=versions,--no-as-needed board/lib/libb.so
  passes
  runs
  echo 'V1 { b; }; V2 { a; };' >versions
  library board/lib/liba.so "$A $B" -Wl,--version-script=versions
  finds 'error undefined-symbol app/bin/main'
  says a@V1
  dies 'undefined symbol: a, version V1'
}

@test "a plugin may use its program's symbols and libraries" {
  board a64
  library app/lib/libb.so "$B"
  library app/plugins/plugin.so 'int a(void), b(void); int c(void) { return a() + b(); }' -lb
  program "$OPENS_ARGUMENT $A" -rdynamic -Wl,--no-as-needed -lb "$OWN_LIB"
  passes
  runs /app/bin/main /app/plugins/plugin.so
  program "$OPENS_ARGUMENT $A" -Wl,--no-as-needed -lb "$OWN_LIB"
  finds 'warning undefined-symbol app/plugins/plugin.so'
  dies 'undefined symbol: a' /app/bin/main /app/plugins/plugin.so
}

@test "files without sections are read from their segments" {
  board a64
  for style in gnu sysv; do
    library app/lib/liba.so "$A" -Wl,--hash-style=$style
    program "$CALLS_A" -la "$OWN_LIB" -Wl,--hash-style=$style
    for file in app/*/* board/lib/*; do without_sections "$file"; done
    passes
    runs
    library app/lib/liba.so "$B" -Wl,--hash-style=$style
    without_sections app/lib/liba.so
    finds 'error undefined-symbol app/bin/main'
    dies 'undefined symbol: a'
  done
}

@test "a private loader serves a board whose C library cannot" {
  board a64
  chain
  mkdir -p app/{libexec,share/envgen}
  mv app/bin/main app/libexec
  cp -L "/usr/$TRIPLET"/lib/{ld-linux-aarch64.so.1,libc.so.6} app/lib
  rm -r board/lib/*
  library board/lib/libc.so.6 "$B" -nostdlib
  run -1 envgen audit app --rootfs board
  echo lib/ld-linux-aarch64.so.1 >app/share/envgen/loader
  local start=(/app/lib/ld-linux-aarch64.so.1 --library-path /app/lib /app/libexec/main)
  passes
  runs "${start[@]}"
  tar -czf app.tar.gz app
  AUDITED=app.tar.gz passes
  rm app/lib/libb.so
  finds 'error needed app/lib/liba.so'
  dies 'libb.so: cannot open' "${start[@]}"
  rm app/lib/ld-*
  finds 'error interpreter app/lib/liba.so'
}

@test "a C library that is shipped without its loader is a warning" {
  board a64
  program "$NOTHING" "$OWN_LIB"
  cp board/lib/libc.so.6 app/lib
  finds 'warning interpreter app/bin/main'
}

@test "a board with two machines' libraries runs the programs of both" {
  board a64
  toolchain hf
  program "$NOTHING"
  mkdir "board/lib/$TRIPLET"
  cp -L "/usr/$TRIPLET/lib/libc.so.6" "board/lib/$TRIPLET"
  cp -L "/usr/$TRIPLET"/lib/ld-linux* board/lib
  passes --cpu cortex-a53
  runs
}
