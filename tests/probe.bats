#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
# The trees here follow each family's public layout, and hold small real ELF files.
load common

# compile_system NAME TRIPLET FLAG...: a glibc, a musl, a start-up file and a program.
compile_system() {
  local compile=("$2-gcc" "${@:3}" -nostdlib -fPIC ../code.c)
  mkdir "$1" && cd "$1" || return
  "${compile[@]}" -shared -o libc.so.6 -Wl,--version-script=../versions
  "${compile[@]}" -shared -o libc.so
  "${compile[@]}" -c -o crt1.o
  "${compile[@]}" -pie -e same -o program
  cd ..
}

# with_machine BYTE FILE...: changes the machine in their ELF headers.
with_machine() {
  for file in "${@:2}"; do
    printf %b "$1" | dd of="$file" bs=1 seek=18 conv=notrunc status=none
  done
}

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  export PARTS=$PWD XDG_CACHE_HOME=$PWD/cache
  echo 'float same(float x) { return x; }' >code.c
  echo 'GLIBC_2.9 {}; GLIBC_2.28 { same; };' >versions
  compile_system a64 aarch64-linux-gnu
  compile_system v5 arm-linux-gnueabi
  compile_system softfp arm-linux-gnueabi -march=armv7-a -mfpu=neon -mfloat-abi=softfp
  compile_system hard arm-linux-gnueabihf
  compile_system a7 arm-linux-gnueabihf -mcpu=cortex-a7 -mfpu=neon-vfpv4
  cp -R a64 lp64 && with_machine '\xf3' lp64/*
  cp -R lp64 lp64d
  for file in lp64d/*; do printf '\5' | dd of="$file" bs=1 seek=48 conv=notrunc status=none; done
  cp -R v5 i386 && with_machine '\x03' i386/*
}

# put FILE [LINE...]
put() {
  mkdir -p -- "$(dirname -- "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# glibc SYSTEM FOLDER [VERSION]
glibc() {
  install -D -t "$2" "$PARTS/$1"/{libc.so.6,crt1.o}
  [ -z "${3-}" ] || echo "GNU C Library stable release version $3." >>"$2/libc.so.6"
}

# musl SYSTEM FOLDER
musl() {
  install -D -t "$2" "$PARTS/$1"/{libc.so,crt1.o}
  ln -s /lib/libc.so "$2/ld-musl-arm.so.1"
}

# A vendor's program, which must never be run.
program() {
  put "$1" '#!/bin/sh' "touch '$BATS_TEST_TMPDIR/ran'"
  chmod +x "$1"
}

clean_up() {
  [ ! -e "$BATS_TEST_TMPDIR/ran" ]
}

# toolchain FOLDER TRIPLET SYSTEM [VERSION]: a plain GNU toolchain.
toolchain() {
  program "$1/bin/$2-gcc"
  glibc "$3" "$1/$2/sysroot/lib" "${4-}"
}

# yocto FOLDER TUNE SYSTEM FLAGS: adds a target, as if the SDK had been installed elsewhere.
yocto() {
  program "$1/sysroots/x86_64-pokysdk-linux/usr/bin/$2-poky-linux/$2-poky-linux-gcc"
  glibc "$3" "$1/sysroots/$2-poky-linux/lib"
  put "$1/environment-setup-$2-poky-linux" "touch '$BATS_TEST_TMPDIR/ran'" \
    "export SDKTARGETSYSROOT=/opt/poky/4.0/sysroots/$2-poky-linux" \
    "export CC=\"$2-poky-linux-gcc $4 --sysroot=\$SDKTARGETSYSROOT\""
}

# probed PATH FILTER: those values of each candidate, on a line.
probed() {
  envgen probe --json "$1" | jq -r ".candidates[] | [$2] | flatten | map(values) | join(\" \")"
}

# recognised EXPECTED: what is in sdk/, as a folder and from deep inside archives.
recognised() {
  local filter='.family, (.toolchain | del(.kind, .path, .redistribute) | .[]?), .board[]?' top='厂商 SDK/v 1'
  same "$(probed sdk "$filter")" "$1"
  mkdir -p "${top%/*}" && cp -a sdk "$top"
  tar -czf '工具 链.tgz' "$top"
  same "$(probed '工具 链.tgz' "$filter" | sed "s|$top/||g")" "$1"
}

# initialised ARGUMENT...: the values of the profile that init writes, which must be valid.
initialised() {
  rm -f p.yaml
  envgen init p.yaml "$@" && envgen check p.yaml >/dev/null || return
  sed 's/^ *//; /^#/d' p.yaml | tr -s '\n' ' '
}

@test "a Yocto SDK is read from its setup file, installed or in its installer" {
  yocto sdk arm softfp '-mthumb -mfpu=neon -mfloat-abi=softfp -mcpu=cortex-a9'
  local expected='yocto environment-setup-arm-poky-linux cortex-a9 neon softfp glibc toolchain'
  recognised "$expected"
  contains "$(envgen probe sdk)" '# From -mcpu=cortex-a9 in environment-setup-arm-poky-linux.'
  sed -i 's/$/\r/' sdk/environment-setup-*
  program installer.sh
  { printf 'exit 0\nMARKER:\n' && tar -cJ -C sdk .; } >>installer.sh
  same "$(probed installer.sh '.family, .toolchain.setup, .board[]')" "$expected"
  contains "$(initialised --sdk installer.sh)" 'path: "installer.sh" setup: environment-setup-arm'
}

@test "flags choose the CPU, and a guess is called one" {
  while read -r system expected flags; do
    yocto sdk arm "$system" "$flags"
    same "$(probed sdk '.board.cpu, .board.fpu, .sources.board.cpu[:4]')" "${expected//,/ }"
  done <<'END'
a64 cortex-a53,From -mcpu=cortex-a72.cortex-a53+crc+crypto
a64 cortex-a72,From -march=armv8-a -mtune=cortex-a72
a64 cortex-a55,A,gu -march=armv8.2-a
a64 cortex-a55,A,gu -mcpu=cortex-x1
a64 cortex-a53,A,gu -mcpu=thunderx
hard cortex-a53,neon-fp-armv8,From -mcpu=cortex-a53 -mfpu=neon-fp-armv8
hard cortex-a8,vfpv3-d16,A,gu -march=armv7-a
a7 cortex-a7,neon-vfpv4,A,gu -O2
END
}

@test "a setup file that is broken, or contradicts its sysroot, is refused" {
  yocto sdk arm softfp -mfloat-abi=hard
  refused 'flags say -mfloat-abi=hard, but its /lib/libc.so.6 has the soft float ABI' probe sdk
  rm -r sdk/sysroots/arm-poky-linux
  refused 'SDKTARGETSYSROOT names no folder' probe sdk
  put sdk/environment-setup-arm-poky-linux 'export CC=gone-gcc'
  refused 'the compiler that its CC names' probe sdk
  put sdk/environment-setup-arm-poky-linux
  refused 'sets no CC' init --sdk sdk
}

@test "a Yocto-shaped SDK gets its library path and link flags" {
  local host=sysroots/unknown-linux/usr triplet=arm-unknown-linux-gnueabi
  program "sdk/$host/bin/$triplet/$triplet-gcc"
  mkdir -p "sdk/$host/lib/$triplet" "sdk/$host/bin/arm-musl"
  ln -s "../$triplet/$triplet-gcc" "sdk/$host/bin/arm-musl/arm-musl-gcc"
  glibc softfp sdk/sysroots/unknown-linux-gnueabi/lib
  recognised "yocto-shaped $host/bin/$triplet/$triplet-gcc sysroots/unknown-linux-gnueabi \
$host/lib/$triplet -pthread -latomic cortex-a8 neon softfp glibc toolchain"
  contains "$(initialised --sdk sdk)" 'link-flags: [-pthread, -latomic]'
}

@test "a Buildroot SDK gives the CPU in its wrapper, and the host packages of its real compiler" {
  program sdk/relocate-sdk.sh
  install -D "$PARTS/i386/program" sdk/bin/arm-linux-gnueabihf-gcc.br_real
  printf '%s\0' -mcpu= -march=native -mcpu=cortex-a15 -mfpu=vfpv4-d16 >sdk/bin/toolchain-wrapper
  ln -s toolchain-wrapper sdk/bin/arm-linux-gcc
  ln -s toolchain-wrapper sdk/bin/arm-linux-gnueabihf-gcc
  ln -s . sdk/usr
  glibc hard sdk/arm-buildroot-linux-gnueabihf/sysroot/lib
  recognised "buildroot bin/arm-linux-gnueabihf-gcc arm-buildroot-linux-gnueabihf/sysroot \
libc6-i386 lib32z1 lib32stdc++6 cortex-a15 vfpv4-d16 hard glibc toolchain"
  contains "$(initialised --sdk sdk)" 'packages: [libc6-i386, lib32z1, lib32stdc++6]'
}

@test "an Arm GNU toolchain is recognised, in a zip archive too" {
  program sdk/bin/aarch64-none-linux-gnu-gcc
  glibc a64 sdk/aarch64-none-linux-gnu/libc/lib64
  recognised 'arm-gnu bin/aarch64-none-linux-gnu-gcc aarch64-none-linux-gnu/libc cortex-a53 glibc toolchain'
  python3 -m zipfile -c sdk.zip '厂商 SDK'
  same "$(probed sdk.zip .toolchain.sysroot)" '厂商 SDK/v 1/aarch64-none-linux-gnu/libc'
}

@test "a crosstool-NG toolchain's files count, and its triplet does not" {
  local triplet=arm-cortex_a9-linux-gnueabi
  program "sdk/bin/$triplet-gcc"
  program "sdk/bin/$triplet-ct-ng.config"
  musl a7 "sdk/$triplet/sysroot/usr/lib"
  recognised "crosstool-ng bin/$triplet-gcc $triplet/sysroot cortex-a7 neon-vfpv4 hard musl toolchain"
}

@test "an OpenWrt toolchain is its own sysroot, and is not taken for a root filesystem" {
  local top=staging_dir/toolchain-arm_gcc-12_musl gcc=arm-openwrt-linux-muslgnueabi-gcc
  program "sdk/$top/bin/$gcc"
  program "sdk/$top/bin/.$gcc.bin"
  ln -s "$gcc" "sdk/$top/bin/arm-openwrt-linux-gcc"
  mkdir -p "sdk/$top/include" sdk/staging_dir/target-arm_musl/usr/lib
  musl a7 "sdk/$top/lib"
  recognised "openwrt $top/bin/$gcc $top cortex-a7 neon-vfpv4 hard musl toolchain"
  same "$(probed "sdk/$top" '.kind, .toolchain.sysroot')" 'sdk .'
  contains "$(initialised --sdk sdk)" 'libc: musl'
}

@test "a conda environment is recognised, and alone is the weakest claim" {
  toolchain sdk aarch64-conda-linux-gnu a64
  mkdir sdk/conda-meta
  recognised 'conda bin/aarch64-conda-linux-gnu-gcc aarch64-conda-linux-gnu/sysroot cortex-a53 glibc toolchain'
  contains "$(initialised --sdk sdk)" 'rootfs: toolchain stack: armnn: {backends: [ref], parsers: [onnx]} bundle: auto'
  contains "$(cat p.yaml)" 'the weakest claim'
}

@test "of a Xuantie toolchain's libraries, only those for lp64d can start a profile" {
  program sdk/bin/riscv64-unknown-linux-gnu-gcc
  glibc lp64 sdk/sysroot/lib64v0p7_xthead/lp64
  same "$(probed sdk '.machine, .usable')" '64-bit RISC-V false'
  refused 'its ABI is not lp64d' init --sdk sdk
  glibc lp64d sdk/sysroot/lib64v0p7_xthead/lp64d
  recognised 'xuantie bin/riscv64-unknown-linux-gnu-gcc sysroot thead-c906 glibc toolchain'
  contains "$(initialised --sdk sdk)" 'cpu: thead-c906'
  contains "$(cat p.yaml)" 'a loader for each -march'
}

@test "a RISC-V root filesystem is a T-Head's only if it says so" {
  glibc lp64d root/lib 2.29
  same "$(probed root .board.cpu)" rv64gc
  refused 'the files are for 64-bit RISC-V, which does not go with --cpu cortex-a53' init --rootfs root --cpu cortex-a53
  touch root/lib/ld-linux-riscv64xthead-lp64d.so.1
  same "$(probed root .board.cpu)" thead-c906
  contains "$(initialised --rootfs root)" 'bundle: all'
}

@test "an Android NDK is described, and cannot start a profile" {
  put sdk/source.properties 'Pkg.Desc = Android NDK' 'Pkg.Revision = 26.1.10909125'
  program sdk/toolchains/llvm/prebuilt/linux-x86_64/bin/clang
  recognised android-ndk
  contains "$(envgen probe sdk)" 26.1.10909125
  refused 'Android, so start from the profile android-arm64' init --sdk sdk
}

@test "bare metal and what is no SDK are refused" {
  program bare/bin/arm-none-eabi-gcc
  put bare/arm-none-eabi/lib/libc.a
  refused 'bin/arm-none-eabi-gcc (a GNU toolchain): it is for bare metal' probe bare
  put damaged/lib/libc.so.6 $'\177ELF'
  refused 'is no SDK or root filesystem' probe damaged
  refused 'is no SDK' init --sdk damaged
  refused 'is no root filesystem' init --rootfs bare
  refused 'is no folder, tar or zip archive' probe "$PARTS/code.c"
  refused 'cannot read gone: No such file' probe gone
  refused 'takes one' probe
  tar -cJ "$PARTS/a64" | head -c 300 >short.tar.xz
  refused 'short.tar.xz is cut short or damaged' probe short.tar.xz
}

@test "several toolchains are listed, and a root filesystem or a CPU picks one" {
  yocto sdk/yocto aarch64 a64 -mcpu=cortex-a53
  yocto sdk/yocto arm hard -mcpu=cortex-a9
  program sdk/mcu/bin/arm-none-eabi-gcc
  same "$(probed sdk '.usable, .board.cpu' | xargs)" 'false true cortex-a53 true cortex-a9'
  contains "$(envgen probe sdk)" '--- # Candidate 3 of 3'
  refused 'sdk has 2 toolchains' init --sdk sdk
  contains "$stderr" 'yocto/environment-setup-arm-poky-linux (a Yocto SDK): 32-bit Arm, hard'
  contains "$(initialised --sdk sdk --cpu cortex-a72)" 'setup-aarch64-poky-linux" redistribute: false board: cpu: cortex-a72'
  glibc hard board/lib
  contains "$(initialised --sdk sdk --rootfs board)" 'setup-arm-poky-linux" redistribute: false board: cpu: cortex-a9'
}

@test "a root filesystem is described by its shell's C library first, whatever compilers it holds" {
  glibc a64 board/usr/lib/aarch64-linux-gnu 2.31
  glibc hard board/usr/lib/arm-linux-gnueabihf
  install -D "$PARTS/hard/program" board/usr/bin/sh
  program board/usr/bin/arm-linux-gnueabihf-gcc
  ln -s /usr/bin /usr/lib board
  tar -cf board.tar board
  same "$(probed board.tar '.kind, .machine, ."libc-version", .board.rootfs.path')" \
    $'rootfs 32-bit Arm 2.28 board.tar\nrootfs 64-bit AArch64 2.31 board.tar'
  contains "$(initialised --rootfs board.tar)" 'float-abi: hard'
  contains "$(initialised --rootfs board.tar --cpu cortex-a72)" 'cpu: cortex-a72 libc: glibc'
  glibc v5 old/lib
  contains "$(envgen probe old)" 'is for Arm v5TE'
}

@test "a root filesystem alone gets clang if it can be linked against, and else what it lacks" {
  glibc a64 new/usr/lib 2.41
  [[ $(initialised --rootfs new) == *'kind: distro'*'bundle: auto ' ]]
  musl a64 alpine/lib
  [[ $(initialised --rootfs alpine) == *'kind: distro'*'libc: musl'*'bundle: all ' ]]
  glibc a64 old/usr/lib 2.9
  for file in include/{stdio.h,c++/10/vector} lib/gcc/aarch64-linux-gnu/10/{crtbegin.o,libstdc++.so}; do
    [[ $(initialised --rootfs old) == *'kind: distro'*'bundle: all ' ]]
    put "old/usr/$file"
  done
  [[ $(initialised --rootfs old) == *'kind: llvm'*'bundle: auto ' ]]
}

@test "an SDK, a root filesystem and a CPU that disagree are refused" {
  toolchain sdk arm-linux-gnueabi a7 2.35
  glibc a64 wide/lib && glibc softfp soft/lib && musl hard alpine/lib && glibc hard old/lib 2.31
  refused 'root filesystem wide is for 64-bit AArch64' init p.yaml --sdk sdk --rootfs wide
  refused 'root filesystem soft is for 32-bit Arm, soft float' init p.yaml --sdk sdk --rootfs soft
  refused 'musl, but the SDK sdk is not' init p.yaml --sdk sdk --rootfs alpine
  contains "$stderr" '32-bit Arm, hard float ABI, glibc 2.35'
  refused 'does not go with --cpu cortex-a9' init p.yaml --sdk sdk --cpu cortex-a9
  refused 'the safest CPU that does is cortex-a7' init p.yaml --sdk sdk --cpu cortex-a720
  refused "did you mean 'cortex-a53'" init p.yaml --cpu cortex_a53
  [ ! -e p.yaml ]
  contains "$(envgen init --sdk sdk --rootfs old)" "glibc 2.35 is newer than the board's 2.31"
}

@test "init alone writes a profile to start from, and never overwrites" {
  contains "$(initialised)" 'board: cortex-a53'
  same "$(envgen init)" "$(cat p.yaml)"
  contains "$(initialised --cpu cortex-a7)" 'cpu: cortex-a7 fpu: neon-vfpv4'
  refused 'p.yaml exists' init p.yaml
  ln -s gone link.yaml
  refused 'link.yaml exists' init link.yaml
  envgen init new/.hidden.yaml
  envgen check new/.hidden.yaml
  same "$(ls -A new)" .hidden.yaml
}

@test "paths are right from the profile's folder, and any name stays text" {
  mkdir -p deep/er && ln -s deep/er link
  for name in null 1.10 '厂商　"a": #b\ [c]'; do
    toolchain "$name" aarch64-linux-gnu a64
    contains "$(initialised --sdk "$name")" 'path: "'
    for file in deep/new/p.yaml link/p.yaml; do
      rm -f $file && envgen init $file --sdk "$name/"
      same "$(shown .profile.toolchain.path $file)" "$PWD/$name"
    done
    contains "$(cat deep/new/p.yaml)" 'path: "../../'
  done
  for name in $'two\nlines' $'\xb9\xa4'; do
    toolchain "$name" aarch64-linux-gnu a64
    refused "the path for 'path' is not one line of UTF-8" init --sdk "$name"
  done
}

@test "init keeps a vendor's SDK and root filesystem out of sealed contexts" {
  yocto sdk aarch64 a64 ''
  glibc a64 root/lib
  envgen init p.yaml --sdk sdk --rootfs root
  same "$(shown '.profile | [.toolchain, .board.rootfs] | map(.redistribute)' p.yaml)" '[false,false]'
}
