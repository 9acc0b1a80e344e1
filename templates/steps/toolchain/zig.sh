# Has Zig make its start-up files and libraries for TRIPLET, and lays them out as a sysroot for the
# clang inside it. `zig cc` itself refuses the -march and -Wl flags that build files pass.
# GLIBC is a version, or empty for the oldest. With STATIC, there is also a static C library.

LIBRARIES=$OUT/sysroot/usr/lib
HEADERS=$OUT/sysroot/usr/include

# zig COMPILER ARGUMENT...: for the oldest CPU of the board's kind.
zig() {
  case $PROCESSOR in
    armv6l) cpu=arm1176jzf_s ;;
    armv7l) cpu=generic+has_v7+aclass+db+dsp+vfp3d16 ;;
    *) cpu=baseline ;;
  esac
  case $TRIPLET in
    *-musl*) target=$TRIPLET ;;
    riscv64-*) target=$TRIPLET.${GLIBC:-2.27} ;;
    *) target=$TRIPLET.${GLIBC:-2.17} ;;
  esac
  ZIG_GLOBAL_CACHE_DIR=$BUILD/cache "$BUILD/ziglang/zig" "$@" -target "$target" -mcpu="$cpu" -O2 -w
}

# link COMPILER FLAG...: takes each file of Zig's that goes into a program.
link() {
  ZIG_VERBOSE_LINK=1 zig "$@" -s empty.c -o empty 2>said || { cat said && fail "zig cannot link for $target"; }
  grep '^ld.lld ' said | tail -n 1 | tr ' ' '\n' | grep -E '/(S?crt1\.o|lib[^/]*\.(a|so[.0-9]*))$' |
    grep -v '^/lib' | xargs cp -t "$LIBRARIES"
}

# The folders and macros that Zig gives to clang. Of two headers with one name, the earlier counts.
gather_headers() {
  zig c++ -c -x c++ empty.c -### 2>&1 | tail -n 1 | xargs -n 1 >arguments
  sed -n '/^-isystem$/{n;p}' arguments | tac | while read -r folder; do
    case $folder in
      */libcxx*) into=$HEADERS/c++/v1 ;;
      */lib/include) into=$OUT/clang/include ;;
      *) into=$HEADERS ;;
    esac
    mkdir -p "$into"
    cp -R "$folder/." "$into"
  done
  sed -n '/^-D$/{n;p}' arguments | grep '^_' | sed '/=/!s/$/=1/; s/=/ /; s/^/#define /' >"$HEADERS/zig-config.h"
}

# names FILE...: the symbols that they give to others.
names() {
  for file; do
    case $file in *.a) kind=--extern-only ;; *) kind=--dynamic ;; esac
    "$BINUTILS-nm" --quiet --defined-only "$kind" "$file"
  done | awk 'NF == 3 { sub(/@.*/, "", $3); print $3 }'
}

# group NAME FILE...: writes libNAME, which stands for those files.
group() {
  name=$1
  shift
  echo "GROUP($*)" >"lib$name"
}

# Gives the libraries the names that clang and build files ask for.
arrange_libraries() (
  cd "$LIBRARIES" || exit
  "$BINUTILS-as" /dev/null -o crti.o
  "$BINUTILS-objcopy" --remove-section='.*attributes' crti.o
  for name in crtn crtbegin crtbeginS crtbeginT crtend crtendS; do cp crti.o "$name.o"; done
  [ -f crt1.o ] || cp Scrt1.o crt1.o
  for name in atomic dl m pthread resolv rt util; do
    set -- "lib$name".so.*
    if [ -f "$1" ]; then group "$name.so" "AS_NEEDED($1)"; else "$BINUTILS-ar" qc "lib$name.a"; fi
  done
  # Zig has plain versions of memcpy, sin and the like, which must not win over the C library's.
  set -- lib*.so.*
  [ -f "$1" ] || set -- libc.so
  [ ! -f libc.a ] || set -- libc.a libzigc.a
  names "$@" >"$BUILD/provided"
  "$BINUTILS-ar" p libcompiler_rt.a >"$BUILD/compiler_rt.o"
  "$BINUTILS-objcopy" --localize-symbols="$BUILD/provided" "$BUILD/compiler_rt.o"
  "$BINUTILS-ar" qcsD libgcc.a "$BUILD/compiler_rt.o"
  rm libcompiler_rt.a
  [ ! -f libc.so.6 ] || group c.so libc.so.6 libc_nonshared.a "AS_NEEDED($(echo lib[dlp]*.so.*))"
  [ ! -f libc.a ] || { mv libc.a libc-core.a && group c.a libc-core.a libzigc.a; }
  mv libc++.a libc++-core.a
  group c++.a libc++-core.a libc++abi.a libunwind.a
  group stdc++.a libc++.a
  ln -s libunwind.a libgcc_eh.a
)

# wrap NAME COMMAND: makes a program of one of Zig's commands.
wrap() {
  printf '#!/bin/sh\nexec %s "$@"\n' "$OUT/bin/zig $2" | install /dev/stdin "$OUT/bin/$1"
}

main() {
  bsdtar -xf "$WORK"/out/wheels-zig/*.whl --no-same-owner
  install -D ziglang/zig "$OUT/bin/zig"
  chmod +x ziglang/zig
  wrap clang clang
  wrap clang++ 'clang --driver-mode=g++'
  wrap ld.lld ld.lld
  # Each library has its own copy of the C++ library, so an exception's type must be known by its name.
  sed -i '1i #define _LIBCPP_TYPEINFO_COMPARISON_IMPLEMENTATION 2' ziglang/lib/libcxx/include/typeinfo

  mkdir -p "$LIBRARIES" "$OUT/share/licences/zig"
  echo 'int main(void) { return 0; }' >empty.c
  ! "$STATIC" || link cc -static
  link c++ -dynamic -fPIE -pie # This comes last, since a shared library can take its files too.
  gather_headers
  arrange_libraries

  case $TRIPLET in *-musl*) libc=musl ;; *) libc=glibc ;; esac
  cd ziglang-*.dist-info/licenses/ziglang || exit
  cp -R --parents LICENSE "lib/libc/$libc" lib/libcxx lib/libcxxabi lib/libunwind "$OUT/share/licences/zig"
}
