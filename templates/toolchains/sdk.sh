# shellcheck disable=SC2034 # steps/toolchain/env.sh reads these.
# A vendor's SDK. SDK_SETUP, SDK_COMPILER, SDK_SYSROOT and SDK_LIBRARY_PATH hold what the profile
# says, from the SDK's top; this finds the rest.
uses steps/board/repair.py

# the_one KEY CANDIDATES: prints the only line of CANDIDATES, or nothing if there is none.
the_one() {
  [ "$(lines "$2" | wc -l)" -le 1 ] ||
    fail "the SDK offers several; set toolchain.$1 to one of:
$(lines "$2" | sed "s,^$SDK/,  ,")"
  lines "$2"
}

# given KEY PATH: prints the path that the profile gave, which must exist.
given() {
  [ -e "$SDK/$2" ] || fail "toolchain.$1: the SDK has no $2"
  printf '%s\n' "$SDK/$2"
}

# The C compilers for the board's architecture. Of several names for one program, the one that is
# no link, or else the longest.
list_compilers() {
  case $BOARD_PROCESSOR in armv?l) machine=arm ;; *) machine=$BOARD_PROCESSOR ;; esac
  find "$SDK" -maxdepth 7 -path '*/bin/*' -name "$machine*-gcc" -xtype f -printf '%y %p\n' |
    while read -r kind path; do
      printf '%s %s %s %s\n' "$(stat -Lc %i "$path")" "$kind" "${#path}" "$path"
    done | sort -k1,1n -k2,2 -k3,3nr | sort -suk1,1n | cut -d' ' -f4- | sort
}

# Yocto's CC is a program and flags. The board decides the CPU, so the flags that name one go.
read_setup() {
  # Some files find the SDK by their own path, so only one with CRLF is read from a copy.
  tr -d '\r' <"$1" >setup
  if cmp -s "$1" setup; then file=$1; else file=./setup; fi
  # shellcheck disable=SC2016 # The inner shell expands these.
  env -i PATH="$PATH" bash -c '. "$0" >/dev/null; set -f; set -- $CC
    printf "%s\n" "$PATH" "$(command -v "$1")" "${@:2}"' "$file" >described
  C_COMPILER=$(sed -n 2p described)
  [ -n "$C_COMPILER" ] || fail "${1##*/} sets CC to no program of the SDK"
  [ -n "$SYSROOT" ] || SYSROOT=$(sed -n 's/^--sysroot=//p' described)
  prepend ENVIRONMENT "PATH=$(sed -n 1p described)"
  kept=$(sed -E '1,2d; /^(--sysroot|-march|-mcpu|-mtune|-mfpu|-mfloat-abi)=/d' described)
  [ -z "$kept" ] || prepend FLAGS "$kept"
}

find_compiler() {
  if [ -n "$SDK_COMPILER" ]; then
    C_COMPILER=$(given compiler "$SDK_COMPILER")
    return
  fi
  if [ -n "$SDK_SETUP" ]; then
    setup=$(given setup "$SDK_SETUP")
  else
    setup=$(the_one setup "$(find "$SDK" -maxdepth 9 -name 'environment-setup-*' | sort)")
  fi
  if [ -n "$setup" ]; then read_setup "$setup"; else C_COMPILER=$(the_one compiler "$(list_compilers)"); fi
  [ -n "$C_COMPILER" ] ||
    fail "the SDK has no compiler for $BOARD_PROCESSOR under a usual name; check the board's cpu, or set toolchain.compiler"
}

# An SDK with Yocto's folders and no setup file has nothing that says what it needs.
default_for_yocto_shape() {
  folder=${C_COMPILER%/*}
  libraries=${folder%/usr/bin/*}/usr/lib/${folder##*/}
  [ -z "${setup-}" ] && [ -d "$libraries" ] || return 0
  : "${SDK_LIBRARY_PATH:=${libraries#"$SDK"/}}"
  [ -n "$LINK_FLAGS" ] || prepend LINK_FLAGS -pthread -latomic
}

set_environment() {
  # OpenWrt's compilers complain without this.
  prepend ENVIRONMENT "STAGING_DIR=$(realpath -m "$C_COMPILER/../../..")"
  path=$(lines "$SDK_LIBRARY_PATH" | while IFS= read -r folder; do given library-path "$folder"; done)
  [ -z "$path" ] || prepend ENVIRONMENT "LD_LIBRARY_PATH=$(lines "$path" | paste -sd:)"
}

# ask OPTION: the bare compiler's answer.
ask() {
  eval "env$(quoted "$ENVIRONMENT") \"\$C_COMPILER\" \"\$1\""
}

check_machine() {
  TRIPLET=$(ask -dumpmachine) || fail "${C_COMPILER#"$SDK"/} does not start"
  is_plain_path "$TRIPLET" || fail "${C_COMPILER#"$SDK"/} is no compiler like GCC or clang"
  case $BOARD_PROCESSOR:$TRIPLET in
    armv?l:arm*-linux* | "$BOARD_PROCESSOR:$BOARD_PROCESSOR"*-linux*) ;;
    *) fail "the SDK's compiler builds for $TRIPLET, but the board runs Linux on a $BOARD_CPU ($BOARD_PROCESSOR)" ;;
  esac
}

find_sysroot() {
  if [ -f "$(ask -print-file-name=crt1.o)" ]; then
    SYSROOT=$(ask -print-sysroot 2>/dev/null) || SYSROOT=
    [ -d "$SYSROOT" ] || SYSROOT=
  else
    # The host's sysroot, which holds the compiler, can have headers too.
    SYSROOT=$(the_one sysroot "$(find "$SDK" -maxdepth 7 -path '*/usr/include/stdio.h' | sort |
      while IFS= read -r header; do
        case $C_COMPILER in "${header%/usr/include/*}"/*) ;; *) printf '%s\n' "${header%/usr/include/*}" ;; esac
      done)")
  fi
}

# Behind an absolute link the linker finds nothing, and silently takes the static library.
repair_sysroot() {
  [ -n "$(find "$SYSROOT"/lib*/ "$SYSROOT"/usr/lib*/ -maxdepth 2 -name '*.so*' -lname '/*' 2>/dev/null)" ] || return 0
  cp -RPT --preserve=links "$SYSROOT" "$OUT/repaired"
  SYSROOT=$OUT/repaired
  chmod -R u+rwX "$SYSROOT"
  python3 "$SCRIPTS/steps/board/repair.py" "$SYSROOT"
}

# Only Debian's own compilers know its folders.
add_multiarch_folders() {
  for start in "$SYSROOT"/usr/lib/*-linux-*/crt1.o; do
    [ -f "$start" ] || continue
    multiarch=$(basename "${start%/*}")
    prepend FLAGS -isystem "$SYSROOT/usr/include/$multiarch"
    for folder in "$SYSROOT/lib/$multiarch" "${start%/*}"; do
      prepend FLAGS "-B$folder"
      prepend LINK_FLAGS "-L$folder" "-Wl,-rpath-link,$folder"
    done
  done
}

find_toolchain() {
  SDK=$(cat "$WORK/out/sdk/top")
  for variable in FLAGS LINK_FLAGS ENVIRONMENT; do
    eval "$variable=\$(lines \"\$$variable\" | sed \"s,@SDK@,\$SDK,g\")"
  done
  [ -n "$SYSROOT" ] || [ -z "$SDK_SYSROOT" ] || SYSROOT=$(given sysroot "$SDK_SYSROOT")
  find_compiler
  default_for_yocto_shape
  set_environment
  check_machine
  [ -n "$SYSROOT" ] || find_sysroot
  if [ -n "$SYSROOT" ]; then
    SYSROOT=$(realpath "$SYSROOT")
    repair_sysroot
    add_multiarch_folders
  fi
  CXX_COMPILER=$(lines "$C_COMPILER" | sed -E 's,gcc([^/]*)$,g++\1,; t; s,clang([^/]*)$,clang++\1,; t; s,cc$,c++,')
  TOOL_PREFIX=$(lines "$C_COMPILER" | sed -E 's,(gcc|clang|cc)[-0-9.]*$,,')
  [ -x "${TOOL_PREFIX}ar" ] || TOOL_PREFIX=${C_COMPILER%/*}/llvm-
}
