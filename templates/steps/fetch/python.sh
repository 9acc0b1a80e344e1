# Downloads what a recipe's Python package takes: the files LOCKED, or else those that suit REQUEST
# and the board's root filesystem today.
uses features/python/board_python.py features/python/fetch.py features/python/gather.py features/python/index.py

main() {
  export PIP_NO_CACHE_DIR=1
  if [ -n "${LOCKED-}" ]; then
    python3 "$SCRIPTS/features/python/fetch.py" "$OUT" "$LOCKED"
  else
    python3 "$SCRIPTS/features/python/gather.py" "$OUT" "$WORK/out/rootfs/rootfs.tar" "$REQUEST"
  fi
}
