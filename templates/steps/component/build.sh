# Cross-builds the recipe NAME, and keeps what it installs and its licences.
include lib/recipe.sh

# features/trim has another.
build_script() {
  run_recipe_script build.sh "$OUT"
}

# features/static has another.
finish_libraries() {
  true
}

main() {
  prepare_cross_build
  export LDFLAGS="-L$DEPS/lib -Wl,-rpath-link,$DEPS/lib"
  unpack_source
  distrust_dates
  lines "$LICENCE_FILES" | while IFS= read -r file; do
    install -D -m 644 "$SOURCE/$file" "$OUT/share/licences/$NAME/$file"
  done
  build_script
  finish_libraries
  # pkg-config files name the prefix, and must hold wherever they are copied to.
  for file in "$OUT"/lib/pkgconfig/*.pc "$OUT"/share/pkgconfig/*.pc; do
    [ ! -f "$file" ] || sed -i "s,$OUT,\${pcfiledir}/../..,g" "$file"
  done
}
