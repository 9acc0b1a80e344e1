# shellcheck shell=sh
# Makes a root filesystem of the toolchain's own runtime libraries.

main() {
  # shellcheck source=/dev/null
  . "$WORK/out/env/toolchain.sh"
  echo 'int main(void) { return 0; }' >empty.c
  # shellcheck disable=SC2086 # CFLAGS is a list of flags.
  "$CC" $CFLAGS empty.c -o empty
  loader=$(patchelf --print-interpreter empty)
  install -D "$(runtime_library "${loader##*/}")" "$OUT$loader"

  for library in libc.so.6 libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1 libresolv.so.2 \
    libutil.so.1 libgcc_s.so.1 libstdc++.so.6 libatomic.so.1 libgomp.so.1; do
    if path=$(runtime_library "$library"); then install -D "$path" "$OUT/lib/$library"; fi
  done
}
