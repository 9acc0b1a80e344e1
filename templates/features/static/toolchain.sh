# Makes the compilers link programs statically, and put an archive in place of each shared library.
# shellcheck disable=SC2154 # steps/toolchain/env.sh sets cc and cxx.
uses features/static/archive.py

finish_wrappers() {
  install -D -t "$OUT/static" "$SCRIPTS/features/static/archive.py"
  for compiler in "$TRIPLET-$cc" "$TRIPLET-$cxx"; do
    mv "$OUT/bin/$compiler" "$OUT/static"
    install /dev/stdin "$OUT/bin/$compiler" <<EOF
#!/bin/sh
case \$#\${1-} in 1-*) exec $OUT/static/$compiler "\$1" ;; esac
for argument; do
  [ "\$argument" != -shared ] || exec python3 $OUT/static/archive.py $OUT/static/$compiler "\$@"
done
exec $OUT/static/$compiler "\$@" -static
EOF
  done
  # Every program now holds parts of these.
  for archive in libc.a libstdc++.a; do
    path=$(realpath "$("$OUT/static/$TRIPLET-$cc" -print-file-name="$archive")")
    ! package=$(dpkg-query -S "$path" 2>/dev/null) ||
      install -D -m 644 "/usr/share/doc/${package%%:*}/copyright" "$OUT/share/licences/$archive/copyright"
  done
}
