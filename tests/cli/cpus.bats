#!/usr/bin/env bats
# The table of CPUs, what a board changes in it, and copies of /proc/cpuinfo.
# shellcheck disable=SC2154 # bats sets output.
load ../common

# board LINE...: writes p.yaml for a board with those keys.
board() {
  printf '%s\n' 'stack: {flatbuffers: {}}' 'link: static' board: "${@/#/  }" >p.yaml
}

# value STEP NAME: of that variable in the step's script.
value() {
  envgen scripts p.yaml -o scripts >/dev/null 2>&1
  sh -c "$(sed '$d' scripts/[0-9][0-9]-"$1".sh)"$'\n'"echo \"\$$2\""
}

@test "the compiler and QEMU get the features that a board adds and removes" {
  while IFS='|' read -r cpu features flags emulated; do
    board "cpu: $cpu" "features: [$features]"
    same "$(value env BOARD_FLAGS)" "$flags"
    same "$(value smoke QEMU_CPU)" "$emulated"
  done <<'END'
Cortex-A78||-march=armv8.2-a+fp16+dotprod -mtune=cortex-a78|cortex-a76
cortex-a55|no-dotprod, aes|-march=armv8.2-a+aes+fp16 -mtune=cortex-a55|cortex-a55
cortex-a53|dotprod|-march=armv8-a+crc+dotprod -mtune=cortex-a53|max,sve=off
cortex-a720||-march=armv8.5-a+fp16+bf16+i8mm -mtune=cortex-a720|cortex-a710,sve=off
neoverse-v1|sve|-march=armv8.4-a+fp16+bf16+i8mm+sve -mtune=neoverse-v1|neoverse-v1
rva22|v|-march=rv64gcv_zfhmin_zba_zbb_zbs -mtune=rocket -mabi=lp64d|rv64,vext_spec=v1.0,v=on,zfhmin=on,zba=on,zbb=on,zbs=on
x86-64-v3||-march=x86-64-v3 -mtune=generic|Haswell-noTSX,check=off,aes=off,pclmulqdq=off
END
}

@test "a float ABI makes a 64-bit core run a 32-bit system" {
  board 'cpu: cortex-a72' 'float-abi: hard'
  same "$(value env BOARD_FLAGS)" '-march=armv8-a+crc -mtune=cortex-a72 -mthumb -mfpu=neon-fp-armv8 -mfloat-abi=hard'
  same "$(value env TRIPLET)" arm-linux-gnueabihf
  board 'cpu: {name: m, like: cortex-a76, march: armv8-a, features: [no-fp16, no-dotprod, crc]}' 'float-abi: hard'
  contains "$(value env BOARD_FLAGS)" '-march=armv8-a+crc -mtune'
  refused "a 64-bit cortex-a720 has one FPU and one ABI" check p.yaml --set board.cpu=cortex-a720
}

@test "the report says where QEMU differs from the CPU" {
  board 'cpu: cortex-a5' 'fpu: neon' 'float-abi: hard'
  contains "$(value smoke LIMITS)" 'Its CPU also has idiv, which the board may lack.'
  board 'cpu: x86-64-v4'
  contains "$(value smoke LIMITS)" 'It cannot run avx512, so no such kernel was tested.'
  board 'cpu: cortex-a76' 'features: [aes, sha2]'
  same "$(value smoke LIMITS)" "QEMU shows nothing about a GPU, the board's kernel or speed."
}

@test "a board describes a CPU that the table lacks" {
  board 'cpu: {name: carmel, like: cortex-a55, features: [no-dotprod], tune: generic, spellings: {flatbuffers: C}}'
  same "$(value env BOARD_FLAGS)" '-march=armv8.2-a+fp16 -mtune=generic'
  same "$(value flatbuffers CPU_SPELLING)" C
  contains "$(envgen check p.yaml)" carmel
  board 'cpu: {name: pj4, architecture: arm, arch: armv7-a, march: armv7-a, fpus: vfpv3-d16, qemu: cortex-a9}' 'float-abi: hard'
  same "$(value smoke QEMU_CPU)" cortex-a9,neon=off,vfp-d32=off
}

@test "a CPU that cannot exist is refused" {
  while IFS='|' read -r line message; do
    board "${line%%;*}" "${line#*;}"
    refused "$message" check p.yaml
  done <<'END'
cpu: cortex-a55;features: [dotprd]|unknown feature 'dotprd'; did you mean 'dotprod'?
cpu: cortex-a55;features: [no-lse]|every CPU with armv8.2-a has lse
cpu: x86-64-v2;features: [avx2]|no CPU has avx2 without avx
cpu: {name: a, like: cortex-a555};|did you mean 'cortex-a55'?
cpu: {name: a, march: armv8-a};|the CPU needs 'like'
cpu: {name: a, like: cortex-a53, march: x};|'march' is armv6 or later
cpu: {name: a, like: cortex-a53, flags: '-mx $(id)'};|flags that start with -m
cpu: 'model name : Cortex';|has no line of 'Features'
cpu: "Features : swp half vfp\nCPU architecture: 5TEJ";|is of no CPU that envgen builds for
END
}

@test "a copy of /proc/cpuinfo names the CPU, its features and its FPU" {
  while read -r file expected; do
    sed '1s/^/\xEF\xBB\xBF/; s/$/\r/' "$FIXTURES/cpuinfo/$file" >'cpu info.txt'
    for copy in "$FIXTURES/cpuinfo/$file" 'cpu info.txt'; do
      same "$(envgen init --cpu "$copy" | sed -nE 's/^  (cpu|features|fpu): //p' | xargs)" "$expected"
    done
  done <<'END'
arm1176 arm1176jzf-s vfp
a9-without-neon cortex-a9 vfpv3-d16
a72-as-32-bit cortex-a72 [no-aes, no-sha2] neon-fp-armv8
a72 cortex-a72 [no-aes, no-sha2]
a55-and-a76 cortex-a55 [aes, sha2]
carmel cortex-a53 [aes, sha2, lse, fp16]
old-vector rv64gc
u74 rv64gc [zba, zbb]
atom x86-64-v2 [aes, movbe]
END
  board 'cpu: |' && sed 's/^/    /' "$FIXTURES/cpuinfo/carmel" >>p.yaml
  same "$(value env BOARD_FLAGS)" '-march=armv8-a+crc+aes+sha2+lse+fp16 -mtune=cortex-a53'
  envgen init zero.yaml --cpu "$FIXTURES/cpuinfo/arm1176" && envgen check zero.yaml
  iconv -t UTF-16 "$FIXTURES/cpuinfo/a72" >wide.txt
  refused 'wide.txt is no copy of /proc/cpuinfo in ASCII or UTF-8' init --cpu wide.txt
}

@test "static linking and Zig's toolchain refuse what cannot work" {
  board 'cpu: cortex-a53'
  envgen check p.yaml
  refused "the board has no 'rootfs'" check p.yaml --set link=dynamic
  refused "static programs load no library" check p.yaml --set bundle=all
  refused 'armnn needs shared libraries' check p.yaml --set 'stack.armnn={}'
  refused "keeps the name 'zig'" check p.yaml --set toolchain.kind=zig --set 'projects.zig={source: ., build: make}'
  refused 'only for Linux' check windows-x86_64 --set link=static
  refused 'zig uses musl for static programs' check p.yaml --set 'toolchain={kind: zig, glibc: "2.31"}'
  refused 'a version of glibc from 2.17 on' check quick --set 'toolchain={kind: zig, glibc: "2.9"}'
  refused 'zig has no C library to run on' check myarm --set toolchain.kind=zig
  refused 'zig has no C library to ship' check quick --set toolchain.kind=zig --set bundle=all
  refused "need Armv7, which a arm1176jzf-s lacks" check p.yaml --set board=raspberry-pi-zero --set toolchain.kind=distro
}
