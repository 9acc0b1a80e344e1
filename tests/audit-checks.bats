#!/usr/bin/env bats
# For each check, a compiled case that fails and its twin that passes. `runs` and `dies` are the
# real loader's verdict.
# shellcheck disable=SC2016 # $ORIGIN is for the loader.
load common
load audit

@test "machine: a program for another machine" {
  board a64
  program "$NOTHING"
  passes
  runs
  toolchain hf
  program "$NOTHING"
  finds 'error machine app/bin/main'
  says 'is for 32-bit Arm' 'the board is 64-bit AArch64'
  toolchain a64
  dies 'Invalid ELF image'
}

@test "machine: the other byte order" {
  board a64
  library app/lib/liba.so "$A" -mbig-endian -nostdlib
  finds 'error machine app/lib/liba.so'
  says 'is for 64-bit big-endian AArch64'
}

@test "machine: a static 32-bit program may run on a 64-bit board" {
  board a64
  toolchain hf
  program "$NOTHING" -static
  finds 'warning machine app/bin/main'
}

@test "machine: foreign members of a static library are one finding" {
  board a64
  compile right.o "$A" -c
  ar rc app/lib/liba.a right.o
  passes
  toolchain hf
  compile a-member-with-a-long-name.o "$B" -c
  cp a-member-with-a-long-name.o other.o
  ar rcs app/lib/liba.a a-member-with-a-long-name.o other.o
  finds 'error machine app/lib/liba.a(a-member-with-a-long-name.o)'
  says '1 more file: app/lib/liba.a(other.o)'
}

@test "float-abi: a soft-float library on a hard-float board" {
  board hf
  library app/lib/liba.so "$A"
  program "$CALLS_A" -la "$OWN_LIB"
  passes
  runs
  toolchain el
  library app/lib/liba.so "$A" -nostdlib
  finds 'error float-abi app/lib/liba.so'
  says 'has the soft-float ABI' -mfloat-abi=hard
  dies 'liba.so: cannot open shared object file'
}

@test "float-abi: a member of a static library, but not assembly or a static program" {
  board el
  compile soft.o "$A" -c -march=armv7-a -mfpu=neon -mfloat-abi=softfp
  toolchain hf
  compile hard.o "$B" -c
  echo 'nop' | "$TRIPLET-as" -o assembly.o
  program "$NOTHING" -static
  ar rc app/lib/liba.a soft.o assembly.o
  passes
  runs
  ar rc app/lib/liba.a hard.o
  finds 'error float-abi app/lib/liba.a(hard.o)'
  says 'has the hard-float ABI' 'have the soft-float ABI'
}

@test "isa: division and fused multiplication on a Cortex-A9" {
  board hf
  local divides='volatile int n = 7; int main(void) { return n / n - 1; }'
  program "$divides" -mcpu=cortex-a9
  passes --cpu cortex-a9
  runs -cpu cortex-a9 /app/bin/main
  program "$divides" -mcpu=cortex-a15
  passes --cpu cortex-a15
  runs -cpu cortex-a15 /app/bin/main
  finds 'error isa app/bin/main' --cpu cortex-a9
  says 'divide instructions' '-march=armv7-a -mfpu=neon'
  dies 'Illegal instruction' -cpu cortex-a9 /app/bin/main

  program 'volatile float x; int main(void) { return __builtin_fmaf(x, x, x); }' -O -mfpu=neon-vfpv4
  passes --cpu cortex-a7
  runs -cpu cortex-a7 /app/bin/main
  finds 'error isa app/bin/main' --cpu cortex-a9
  says VFPv4
  dies 'Illegal instruction' -cpu cortex-a9 /app/bin/main
}

@test "isa: ARMv8 code on an ARMv7 core" {
  board hf
  program 'int n; int main(void) { return __atomic_load_n(&n, __ATOMIC_ACQUIRE); }' -march=armv8-a+simd
  passes --cpu cortex-a53
  finds 'error isa app/bin/main' --cpu cortex-a15
  says 'needs ARMv8'
  dies 'Illegal instruction' -cpu cortex-a15 /app/bin/main
}

@test "isa: ARMv8.1 atomics on a Cortex-A53, but not the compiler's guarded ones" {
  board a64
  local counts='int n; int main(void) { return __atomic_fetch_add(&n, 1, __ATOMIC_SEQ_CST); }'
  program "$counts" -moutline-atomics
  passes --cpu cortex-a53
  runs -cpu cortex-a53 /app/bin/main
  cp -L "/usr/$TRIPLET/lib/libatomic.so.1" app/lib
  program "$counts" -static-pie
  passes --cpu cortex-a53
  runs -cpu cortex-a53 /app/bin/main
  program "$counts" -march=armv8.2-a
  passes --cpu cortex-a76
  runs -cpu cortex-a76 /app/bin/main
  finds 'error isa app/bin/main' --cpu cortex-a53
  says 'atomic instructions of ARMv8.1'
  dies 'Illegal instruction' -cpu cortex-a53 /app/bin/main
}

@test "isa: each optional AArch64 instruction is known" {
  board a64
  for instruction in 'swp w0, w1, [sp]' 'cas w0, w1, [sp]' 'udot v0.4s, v1.16b, v2.16b' \
    'sdot v0.4s, v1.16b, v2.4b[1]' 'fadd h0, h1, h2' 'fmla v0.8h, v1.8h, v2.8h' \
    'smmla v0.4s, v1.16b, v2.16b' 'ptrue p0.b' 'whilelo p0.b, x0, x1'; do
    program "int main(void) { asm(\"$instruction\"); }" -march=armv8.6-a+fp16+sve
    finds 'error isa app/bin/main' --cpu cortex-a53
    dies 'Illegal instruction' -cpu cortex-a53 /app/bin/main
  done
}

@test "isa: routines that are picked at run time are no error" {
  local picks='#include <sys/auxv.h>
    int main(void) { if (getauxval(AT_HWCAP) & BIT) asm(INSTRUCTION); return 0; }'
  board a64
  program "$picks" -march=armv8.2-a+dotprod -DBIT=HWCAP_ASIMDDP -DINSTRUCTION='"udot v0.4s, v1.16b, v2.16b"'
  passes --cpu cortex-a53
  runs -cpu cortex-a53 /app/bin/main
  library app/lib/liba.so 'void a(void) { asm("ptrue p0.b"); }' -march=armv8-a+sve
  finds 'warning isa app/lib/liba.so' --cpu cortex-a53
  rm -r board app
  board hf
  program "$picks" -mfpu=neon-vfpv4 -DBIT=HWCAP_ARM_VFPv4 -DINSTRUCTION='"vfma.f32 q0, q1, q2"'
  finds 'warning isa app/bin/main' --cpu cortex-a9
  runs -cpu cortex-a9 /app/bin/main
}

@test "interpreter: a vendor's own name for the loader" {
  board a64
  program "$NOTHING" -Wl,--dynamic-linker=/lib/ld-vendor.so.1
  finds 'error interpreter app/bin/main'
  says /lib/ld-vendor.so.1 /lib/ld-linux-aarch64.so.1 'bundle: all'
  dies 'Could not open'
  ln -s /lib/ld-linux-aarch64.so.1 board/lib/ld-vendor.so.1
  passes
  runs
}

@test "needed: the board lacks libatomic" {
  board el
  library app/lib/liba.so 'long long n; int a(void) { return __atomic_load_n(&n, 5); }' -latomic
  program "$CALLS_A" -la "$OWN_LIB"
  finds 'error needed app/lib/liba.so'
  says 'app/bin/main -> app/lib/liba.so -> libatomic.so.1' /usr/lib 'bundle: [libatomic.so.1]'
  dies 'libatomic.so.1: cannot open shared object file'
  cp -L "/usr/$TRIPLET/lib/libatomic.so.1" board/lib
  passes
  runs
}

@test "symbol-version: the board's libm is older, for many programs at once" {
  board a64
  program 'float expf(float); volatile float x; int main(void) { return expf(x) != 1; }' -lm
  passes
  runs
  echo 'GLIBC_2.9 {}; GLIBC_2.17 { expf; };' >versions
  library board/lib/libm.so.6 'float expf(float x) { return 1; }' -Wl,--version-script=versions
  for n in {1..20}; do cp app/bin/main "app/bin/main$n"; done
  finds 'error symbol-version app/bin/main'
  says expf@GLIBC_2.27 'nothing newer than GLIBC_2.17' '20 more files' 'toolchain: {kind: llvm}'
  dies "version \`GLIBC_2.27' not found"
}

@test "undefined-symbol: a library that was linked without libatomic" {
  board el
  local loads='long long n; int a(void) { return __atomic_load_n(&n, 5); }'
  cp -L "/usr/$TRIPLET/lib/libatomic.so.1" board/lib
  program "$OPENS_ARGUMENT"
  library app/lib/liba.so "$loads" -latomic
  passes
  runs /app/bin/main /app/lib/liba.so
  library app/lib/liba.so "$loads"
  finds 'error undefined-symbol app/lib/liba.so'
  says __atomic_load_8 libatomic.so.1
  dies 'undefined symbol: __atomic_load_8' /app/bin/main /app/lib/liba.so
}

@test "undefined-symbol: the board's library lacks a function or a copied variable" {
  board a64
  library board/lib/liba.so "$A int n;"
  program 'extern int n; int a(void); int main(void) { return a() + n; }' -fno-pie -no-pie board/lib/liba.so
  passes
  runs
  library board/lib/liba.so 'int n;'
  finds 'error undefined-symbol app/bin/main'
  dies 'undefined symbol: a'
  library board/lib/liba.so "$A"
  finds 'error undefined-symbol app/bin/main'
  says 'uses n,'
  dies 'undefined symbol: n'
}

@test "rpath: a mangled, empty or absolute entry" {
  board a64
  library app/lib/liba.so "$A"
  program "$CALLS_A" -la "$OWN_LIB"
  passes
  runs
  patchelf --set-rpath RIGIN/../lib app/bin/main
  finds 'error rpath app/bin/main'
  says "'RIGIN/../lib'" 'app/lib/liba.so is not found'
  dies 'liba.so: cannot open shared object file'
  patchelf --set-rpath '' app/bin/main
  finds 'error rpath app/bin/main'
  for entry in '' /../lib /home/me/build/lib lib; do
    patchelf --set-rpath "$entry:\$ORIGIN/../lib" app/bin/main
    finds 'warning rpath app/bin/main'
    says "'$entry'"
    runs
  done
}

@test "page-size: 4 KiB alignment on a board with 16 KiB pages" {
  board a64
  program "$OPENS_ARGUMENT"
  library app/lib/liba.so "$A"
  passes --page-size 16384
  library app/lib/liba.so "$A" -Wl,-z,max-page-size=4096
  passes
  runs /app/bin/main /app/lib/liba.so
  finds 'error page-size app/lib/liba.so' --page-size 16384
  says 4096 max-page-size=16384

  compile app/bin/pages 'int getpagesize(void); int main(void) { return getpagesize() != 16384; }'
  emulate -p 16384 /app/bin/pages || skip 'this QEMU cannot change the page size'
  dies aligned -p 16384 /app/bin/main /app/lib/liba.so
  library app/lib/liba.so "$A"
  runs -p 16384 /app/bin/main /app/lib/liba.so
}

@test "exec-stack: a warning before glibc 2.41, and an error from then on" {
  board a64
  library app/lib/liba.so "$A" -nostdlib
  passes
  library app/lib/liba.so "$A" -nostdlib -Wl,-z,execstack
  for case in 2.40:warning 2.41:error; do
    echo "GLIBC_${case%:*} { b; };" >versions
    library board/lib/libc.so.6 "$B" -nostdlib -Wl,--version-script=versions
    finds "${case#*:} exec-stack app/lib/liba.so"
    says -z,noexecstack
  done
}

@test "textrel: an object without -fPIC in a library" {
  board el
  local reads='int n; int a(void) { return n; }'
  library app/lib/liba.so "$reads"
  program "$CALLS_A" -la "$OWN_LIB"
  passes
  library app/lib/liba.so "$reads" -fno-pic
  finds 'warning textrel app/lib/liba.so'
  says -fPIC
  runs
}

@test "time64: a program and its library differ in the size of time_t" {
  board hf
  local wide=(-D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64)
  local compares='#include <time.h>
    int a(void); int main(void) { time(0); return a() != sizeof(time_t); }'
  library app/lib/liba.so '#include <time.h>
    int a(void) { return time(0), sizeof(time_t); }' "${wide[@]}"
  program "$compares" -la "$OWN_LIB" "${wide[@]}"
  passes
  runs
  program "$compares" -la "$OWN_LIB"
  finds 'warning time64 app/bin/main'
  says '32-bit time_t' 'app/lib/liba.so has a 64-bit one'
  dies ''
}

@test "kernel: the board's is older than the ABI note" {
  board a64
  program "$NOTHING" -static
  passes --kernel 3.7
  passes --kernel 3.10.0-vendor+
  finds 'error kernel app/bin/main' --kernel 3.4.113
  says 'Linux 3.7.0' 3.4.113
}

@test "build-path: in a program's data and in a pkg-config file, but not in debug information" {
  board a64
  local names='#line 1 "/home/me/project/src/main.c"
    const char *file = __FILE__, *socket = "/tmp/socket"; int main(void) { return 0; }'
  program "$names" -g -fmacro-prefix-map=/home/me=/envgen
  passes
  program "$names"
  finds 'warning build-path app/bin/main'
  says /home/me/project/src/main.c -ffile-prefix-map
  program "$NOTHING"
  echo 'Cflags: -I/tmp/build/out/include' >app/lib/a.pc
  finds 'warning build-path app/lib/a.pc'
}
