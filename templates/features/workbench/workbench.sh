# Lays out the steps COMPONENTS and TOOLS, and the board, for the commands that $OUT/enter runs.
include "$SYSTEM"
include features/workbench/board.sh
uses features/workbench/enter.sh features/workbench/toolchain.cmake steps/board/preflight.c steps/board/preflight.cpp

# The folders in which the compiler looks for headers, in order. An editor has its own intrinsics.
list_header_folders() {
  if has_cxx; then language=c++; else language=c; fi
  own=$(realpath -m "$("$CC" -print-file-name=include)")
  "$(widest_compiler)" -E -v -x $language /dev/null 2>&1 >/dev/null |
    sed -n '/^#include <...>/,/^End of/s/^ //p' | xargs -r realpath | grep -vxF -e "$own" -e "$own-fixed"
}

# The compilers get wrappers that hide these copies from them, so only an editor reads them.
copy_system_headers() {
  number=10
  mkdir -p "$OUT/kit/system" "$OUT/bin"
  for folder in $(list_header_folders); do
    cp -RL "$folder" "$OUT/kit/system/$((number += 1))" 2>/dev/null || true # A link may dangle.
  done
  for compiler in "$CC" "$CXX"; do
    cat >"$OUT/bin/$compiler" <<EOF
#!/bin/sh
for word; do
  shift
  case \$word in /*.kit/system/[0-9][0-9]) word=/nonexistent ;; esac
  set -- "\$@" "\$word"
done
exec $WORK/out/env/bin/$compiler "\$@"
EOF
    chmod +x "$OUT/bin/$compiler"
  done
}

# Leaves in $OUT/bundled those of the toolchain's libraries that the tarball would have.
lay_out_board() {
  unpack_board "$WORK/out/preflight"
  tree=$ROOT/.envgen/stack
  mkdir -p "$tree/bin" "$OUT/bundled"
  cp -a "$OUT/kit/lib" "$tree"
  "$CC" "$SCRIPTS/steps/board/preflight.c" -lm -o "$tree/bin/c-program"
  ! has_cxx || "$CXX" -std=c++11 -pthread "$SCRIPTS/steps/board/preflight.cpp" -o "$tree/bin/c++-program"
  make_runnable "$tree"
  while read -r library _; do cp "$tree/lib/$library" "$OUT/bundled"; done <"$BUILD/bundled"
  adopt_loader "$tree"
  rm -r "$tree"
  write_emulate "$WORK/out/preflight" "$OUT/kit/lib:$OUT/bundled"
}

main() {
  # shellcheck source=/dev/null
  . "$WORK/out/env/toolchain.sh"
  mkdir -p "$OUT/kit/lib" "$OUT/kit/include"
  for component in $COMPONENTS; do merge "$component" "$OUT/kit"; done
  for tool in $TOOLS; do merge "$tool" "$OUT"; done
  rm -rf "$OUT/kit/sources"
  copy_system_headers
  [ "$BOARD_OS" != linux ] || lay_out_board
  install "$SCRIPTS/features/workbench/enter.sh" "$OUT/enter"
  install -m 644 "$SCRIPTS/features/workbench/toolchain.cmake" "$OUT"
  chmod -R a+rX "$OUT"
}
