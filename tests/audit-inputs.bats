#!/usr/bin/env bats
# What `envgen audit` takes, what it leaves alone, and what it prints.
load common
load audit

app() {
  board a64
  library app/lib/liba.so "$A"
  program "$CALLS_A" -la "$OWN_LIB" "$@"
}

@test "files, folders, tarballs and zip files give the same verdict" {
  app
  tar -cJf app.tar.xz app
  zip -qr app.zip app
  for path in app/bin/main app/bin app.tar.xz app.zip; do AUDITED=$path passes; done
  rm app/lib/liba.so app.zip
  tar -cJf app.tar.xz app
  zip -qr app.zip app
  for path in app/bin/main app/bin app.tar.xz app.zip; do
    AUDITED=$path finds 'error needed app/bin/main'
  done
}

@test "the root filesystem may be a tarball, and may hold what is audited" {
  app
  tar -czf board.tar.gz board
  run -0 envgen audit app --rootfs board.tar.gz
  same "$output" 'audit: 2 files, 0 errors, 0 warnings'
  run -0 envgen audit board.tar.gz --rootfs board.tar.gz
  same "$output" 'audit: 3 files, 0 errors, 0 warnings'
  mv app board/app
  ln -s /app/bin/main board/main
  AUDITED=board/main passes
}

@test "a tree with usr/ is taken to be unpacked at the board's top" {
  board a64
  library staged/usr/lib/liba.so "$A"
  compile staged/usr/bin/main "$CALLS_A" staged/usr/lib/liba.so
  AUDITED=staged passes
  AUDITED=staged/usr finds 'error needed staged/usr/bin/main'
}

@test "debug files, firmware, kernel modules and scripts are left alone" {
  app -g
  "$TRIPLET-objcopy" --only-keep-debug app/bin/main app/bin/main.debug
  echo '#!/bin/sh' >app/bin/script
  toolchain el
  compile app/share/coprocessor.elf 'void _start(void) {}' -nostdlib -static -mcpu=cortex-m4 -mthumb
  compile app/lib/driver.ko "$A" -c
  compile app/lib/firmware/blob.elf "$NOTHING"
  library app/lib/libdsp_skel.so "$A"
  printf '\244' | dd of=app/lib/libdsp_skel.so bs=1 seek=18 conv=notrunc status=none # Hexagon
  passes
  run -0 envgen audit app/bin/* --rootfs board
}

@test "a finding has five keys, and as text two lines" {
  app
  rm app/lib/liba.so
  mv app/bin/main app/bin/$'bad\n\xff'
  run -1 --separate-stderr envgen audit app --rootfs board --json
  same "$(jq -c '.findings[] | keys_unsorted' <<<"$output")" '["check","severity","file","message","fix"]'
  run -1 --separate-stderr envgen audit app --rootfs board
  same "${#lines[@]}" 3
  contains "${lines[0]}" ': error: needs liba.so, which the board lacks (searched app/lib, '
  contains "${lines[1]}" '    fix: '
  same "${lines[2]}" 'audit: 1 file, 1 error, 0 warnings'
}

@test "damaged input is refused, and damage inside a folder is a finding" {
  app
  compile a.o "$A" -c
  ar rc liba.a a.o
  tar -czf app.tar.gz app
  for file in app/bin/main liba.a app.tar.gz; do
    for size in 40 700; do
      head -c $size "$file" >short
      refused short audit short --rootfs board
    done
  done
  truncate -s 700 app/lib/liba.so
  finds 'error machine app/lib/liba.so'
  says 'cut short or damaged'
  dies ''
}

@test "bad usage is refused" {
  app
  mkdir empty
  refused --rootfs audit app
  refused PATH audit --rootfs board
  refused 'cannot read nothing' audit nothing --rootfs board
  refused nothing audit app --rootfs nothing
  refused 'found no program' audit empty --rootfs board
  refused 'has no loader' audit app --rootfs empty
  refused "did you mean 'cortex-a53'" audit app --rootfs board --cpu cortexa53
  refused 'which a cortex-a9 cannot run' audit app --rootfs board --cpu cortex-a9
  refused 'power of two' audit app --rootfs board --page-size 5000
  refused 'uname -r' audit app --rootfs board --kernel new
}
