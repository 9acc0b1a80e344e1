#!/bin/sh
# Runs a program under QEMU and gdb. With `stop`, the user takes over at main; with `trace`, gdb
# prints the stack if the program crashes.
# usage: debug stop|trace PROGRAM [ARGUMENT...]
out=${0%/bin/*} mode=$1 program=$2
tree=$out/root/.envgen/artifact
shift
HOME=$(mktemp -d)
socket=$HOME/socket

# Ctrl-C reaches QEMU too, which is how gdb gets the program back.
QEMU_GDB=$socket perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' "$out/bin/emulate" "$@" </dev/null &
qemu=$!
trap 'kill -9 $qemu 2>/dev/null' EXIT
trap : INT
until [ -S "$socket" ]; do kill -0 $qemu && sleep 0.05 || exit; done

set -- -iex 'set height 0' -iex 'set width 0' -iex "set sysroot $out/root" -iex "set solib-search-path $tree/lib" \
  -iex "set debug-file-directory $out/symbols" -ex "target remote $socket"
if [ "$mode" = trace ]; then
  gdb-multiarch -nx -batch "$@" -ex continue -ex 'backtrace 16' "$program"
  exit
fi

# A project's source was compiled in a folder of its name.
for recipe in "$tree"/share/envgen/steps/recipes/*; do
  name=${recipe##*/}
  [ -d "$name" ] && folder=./$name || folder=.
  set -- "$@" -iex "set substitute-path /envgen/build/$name/source $folder"
done
gdb-multiarch -nx -q "$@" -ex 'set confirm off' -ex 'tbreak main' -ex continue "$program"
