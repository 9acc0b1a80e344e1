# shellcheck disable=SC2034 # Other scripts read these.
# The board's own Python, under QEMU. A package's build then sees the true version, tags and
# settings, while the compilers that it starts run at this machine's speed.
uses features/python/board_python.py steps/board/repair.py

# unpack_python FOLDER WHEEL...: sets PYTHON to a program that runs the board's with those wheels,
# PYTHON_PATH to where the board has it, and PYTHON_VERSION.
unpack_python() {
  board=$WORK/out/preflight root=$1/root site=$1/site
  shift
  found=$(python3 "$SCRIPTS/features/python/board_python.py" "$board/rootfs.tar")
  PYTHON_PATH=${found% *} PYTHON_VERSION=${found#* }
  mkdir -p "$root" "$site"
  tar -xf "$board/rootfs.tar" -C "$root" --no-same-owner
  python3 "$SCRIPTS/steps/board/repair.py" "$root" >/dev/null
  for wheel; do bsdtar -xf "$wheel" -C "$site" --no-same-owner -s ',^[^/]*\.data/p[a-z]*lib/,,'; done

  # Python finds its library from the name under which it is started, and starts itself by that.
  PYTHON=$root$PYTHON_PATH-emulated
  cat >"$PYTHON" <<EOF
#!/bin/sh
export PYTHONPATH=$site\${PYTHONPATH:+:\$PYTHONPATH} _PYTHON_HOST_PLATFORM=linux-$BOARD_PROCESSOR
export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_CONFIG_FILE=/dev/null
unset PYTHONDONTWRITEBYTECODE
exec $board/qemu $(cat "$board/qemu-options") -L $root -0 "\${STARTED_AS:-$PYTHON}" $root$PYTHON_PATH "\$@"
EOF
  chmod +x "$PYTHON"
}
