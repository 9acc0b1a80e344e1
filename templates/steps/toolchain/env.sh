# shellcheck disable=SC2086 # BOARD_FLAGS is a list of flags.
# Describes the toolchain once, for every build system. FINDER defines find_toolchain, which sets
# TRIPLET, C_COMPILER, CXX_COMPILER and TOOL_PREFIX, and may set SYSROOT and add lines to FLAGS,
# LINK_FLAGS and ENVIRONMENT. All of that goes into wrappers in $OUT/bin, so that CC is one word,
# and a build file that sets its own CFLAGS loses nothing. A toolchain for C alone sets NO_CXX, the
# reason, in place of CXX_COMPILER.
include "$FINDER"
uses toolchains/toolchain.cmake toolchains/toolchain.sh

# quoted TEXT: each line as a word of the shell, after a space.
quoted() {
  lines "$1" | sed "s/'/'\\\\''/g; s/^/ '/; s/\$/'/" | tr -d '\n'
}

# prepend VARIABLE LINE...: what the profile says comes last, and so wins.
prepend() {
  variable=$1
  shift
  eval "$variable=\$(printf '%s\n' \"\$@\" \"\$$variable\")"
}

# wrap NAME: makes the wrapper TRIPLET-NAME of the script on standard input.
wrap() {
  {
    echo '#!/bin/sh'
    [ -z "$ENVIRONMENT" ] || printf 'export%s\n' "$(quoted "$ENVIRONMENT")"
    cat
  } >"$OUT/bin/$TRIPLET-$1"
  chmod +x "$OUT/bin/$TRIPLET-$1"
}

# wrap_compiler NAME PROGRAM: a lone option, such as -v, is a question and not a link.
wrap_compiler() {
  wrap "$1" <<EOF
case \$#\${1-} in 1-*) links=false ;; *) links=true ;; esac
for argument; do
  case \$argument in -c | -E | -M | -MM | -S | -fsyntax-only) links=false ;; esac
done
! \$links || set -- "\$@"$(quoted "$LINK_FLAGS")
exec$(quoted "$2")$(quoted "$FLAGS") "\$@"
EOF
}

write_wrappers() {
  # SCons files, among others, tell the two compilers apart by their names.
  case ${C_COMPILER##*/} in *clang*) cc=clang cxx=clang++ ;; *) cc=gcc cxx=g++ ;; esac
  mkdir -p "$OUT/bin"
  wrap_compiler "$cc" "$C_COMPILER"
  if [ -n "${NO_CXX-}" ]; then
    printf 'echo%s >&2\nexit 1\n' "$(quoted "error: $NO_CXX")" | wrap "$cxx"
  else
    wrap_compiler "$cxx" "$CXX_COMPILER"
  fi
  for tool in ar as ld nm objcopy objdump ranlib readelf strip windres; do
    case $TOOL_PREFIX$tool in *llvm-as) continue ;; esac # It takes LLVM's own language.
    [ ! -x "$TOOL_PREFIX$tool" ] || printf 'exec%s "$@"\n' "$(quoted "$TOOL_PREFIX$tool")" | wrap "$tool"
  done
}

# The sysroot's pkg-config files name the board's /usr.
copy_pkg_config_files() {
  mkdir "$OUT/pkgconfig"
  ln -s "$SYSROOT" "$OUT/sysroot"
  for file in "$SYSROOT"/usr/lib*/pkgconfig/*.pc "$SYSROOT"/usr/lib/*/pkgconfig/*.pc \
    "$SYSROOT"/usr/share/pkgconfig/*.pc; do
    [ ! -f "$file" ] || sed -E "s,(=|-I|-L)/usr,\\1$OUT/sysroot/usr,g" "$file" >"$OUT/pkgconfig/${file##*/}"
  done
}

# GCC has -ffile-prefix-map from version 8.
prefix_map() {
  if "$OUT/bin/$TRIPLET-$cc" -ffile-prefix-map=a=b -E -x c /dev/null >/dev/null 2>&1; then
    echo "-ffile-prefix-map=$WORK=/envgen"
  else
    echo "-fdebug-prefix-map=$WORK=/envgen"
  fi
}

# An older compiler knows no newer CPU's name, and its code runs there all the same.
drop_unknown_tuning() {
  for flag in $BOARD_FLAGS; do
    case $flag in -mtune=*) "$OUT/bin/$TRIPLET-$cc" "$flag" -S -x c /dev/null -o /dev/null 2>/dev/null ||
      BOARD_FLAGS=$(echo "$BOARD_FLAGS" | sed "s/ $flag//") ;;
    esac
  done
}

# features/static has another.
finish_wrappers() {
  true
}

SECRETS=$SCRIPTS/secrets/environment

# The values of SECRET_VARIABLES are in no script. Whoever builds again can have typed their file.
add_secret_variables() {
  for name in $SECRET_VARIABLES; do
    line=$(sed 's/\r$//; s/^\xEF\xBB\xBF//' "$SECRETS" | grep "^$name=") ||
      fail "the value of $name was withheld; give it as a line $name=VALUE in the input 'environment'"
    ENVIRONMENT=$(lines "$ENVIRONMENT" && lines "$line")
  done
  [ -z "$SECRET_VARIABLES" ] || sha256sum <"$SECRETS" >"$WORK/done/$STEP.secrets"
}

still_valid() {
  [ -z "$SECRET_VARIABLES" ] || sha256sum <"$SECRETS" | cmp -s - "$WORK/done/$STEP.secrets"
}

main() {
  add_secret_variables
  case " $NEEDS " in *' sysroot '*) SYSROOT=$WORK/out/sysroot/root ;; *) SYSROOT= ;; esac
  # Recipes repeat BOARD_FLAGS after a build file's own, which must not undo the profile's.
  for flag in $(lines "$FLAGS" | grep -x -e '-m[A-Za-z0-9=+._-]*' || true); do
    BOARD_FLAGS="$BOARD_FLAGS $flag"
  done
  find_toolchain
  [ -z "$SYSROOT" ] || prepend FLAGS "--sysroot=$SYSROOT"
  [ -z "$SYSROOT" ] || copy_pkg_config_files
  write_wrappers
  drop_unknown_tuning
  prepend FLAGS $BOARD_FLAGS "$(prefix_map)"
  write_wrappers
  finish_wrappers
  {
    echo "WORK=$WORK"
    export -p | grep -E '^export BOARD_[A-Z_]+='
    echo "export TRIPLET=$TRIPLET CC=$TRIPLET-$cc CXX=$TRIPLET-$cxx"
    printf 'export%s\n' "$(quoted "SYSROOT=$SYSROOT")"
    cat "$SCRIPTS/toolchains/toolchain.sh"
  } >"$OUT/toolchain.sh"
  install -m 644 "$SCRIPTS/toolchains/toolchain.cmake" "$OUT"
  # shellcheck source=/dev/null
  . "$OUT/toolchain.sh"

  printf '#include <stdio.h>\nint main(void) { return puts(""); }\n' >empty.c
  "$CC" empty.c -o empty || fail "$C_COMPILER cannot build a program with $BOARD_FLAGS"
  "$READELF" -l empty 2>/dev/null | sed -n 's/.*program interpreter: \(.*\)]$/\1/p' >"$OUT/loader"
  # A new compiler changes this output, so the steps that used the old one are redone.
  { "$(widest_compiler)" --version | head -n 1 && echo "sysroot: ${SYSROOT:-its own}"; } | tee "$OUT/compiler"
  for need in $NEEDS; do cat "$WORK/out/$need/.digest"; done >"$OUT/made-from"
}
