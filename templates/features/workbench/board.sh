# The emulated board for a user who is not root, and so cannot enter it as the smoke test does.
uses steps/board/repair.py

ROOT=$OUT/root

# write_emulate FOLDER LIBRARIES: writes $OUT/bin/emulate, which runs a program on the board that
# save_board left in FOLDER, with the libraries in those folders.
write_emulate() {
  python3 "$SCRIPTS/steps/board/repair.py" "$ROOT" >/dev/null
  [ ! -d "$ROOT/.qemu-libraries" ] || ln -s "$ROOT/.qemu-libraries" /
  chmod -R a+rX "$ROOT"
  mkdir -p "$OUT/bin"
  cat >"$OUT/bin/emulate" <<EOF
#!/bin/sh
exec $ROOT/.qemu -L $ROOT $(cat "$1/qemu-options") -E LD_LIBRARY_PATH=$2 "\$@"
EOF
  chmod +x "$OUT/bin/emulate"
}

# adopt_loader TREE: makes its private loader, if it has one, the board's own.
adopt_loader() {
  [ -f "$1/share/envgen/loader" ] || return 0
  loader=$(cat "$1/share/envgen/loader")
  for folder in lib lib64; do
    real=$(realpath -m "$ROOT/$folder")
    case $real in "$ROOT"/*) ;; *) rm "$ROOT/$folder" ;; esac
    mkdir -p "$ROOT/$folder"
    cp --remove-destination "$1/$loader" "$ROOT/$folder"
  done
  rm "$1/share/envgen/loader"
}
