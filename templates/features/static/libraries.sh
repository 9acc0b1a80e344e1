# Turns the scripts that archive.py left in place of shared libraries into libNAME.a, with the code
# beside each in libNAME-code.a.

finish_libraries() {
  find "$OUT" -name '*.so*' -xtype f | sort >"$BUILD/installed"
  while IFS= read -r library; do
    ! head -c 22 "$library" | grep -qaF '/* This static library' || printf '%s\n' "$library"
  done <"$BUILD/installed" >"$BUILD/scripts"

  while IFS= read -r library; do
    code=$(sed -n 's/^GROUP("\([^"]*\)".*/\1/p' "$library")
    name=${code##*/}
    install -m 644 "$code" "${library%/*}/${name%%.so*}-code.a"
    sed -E 's,"[^"]*/([^"/]*)\.so[^"/]*\.code","\1-code.a",g' "$library" >"${library%.so*}.a"
    name=$(basename "$library" | sed 's/[][\.*^$,]/\\&/g')
    find "$OUT" \( -name '*.cmake' -o -name '*.pc' \) -type f -exec sed -i \
      "s,\\(${name%\\.so*}\\)\\.so[.0-9]*,\\1.a,g; s/SHARED IMPORTED/STATIC IMPORTED/" {} +
  done <"$BUILD/scripts"
  xargs -rd '\n' rm <"$BUILD/scripts"
}
