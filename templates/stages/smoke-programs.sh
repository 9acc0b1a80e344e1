# shellcheck shell=sh
# Builds the smoke programs of the recipe NAME as a customer would: against the shipped files alone.

# shellcheck source=templates/stages/recipe.sh
. "$SCRIPTS/stages/recipe.sh"
# shellcheck source=templates/stages/ship.sh
. "$SCRIPTS/stages/ship.sh"

main() {
  prepare_cross_build
  shipped=$BUILD/shipped
  ship_files "$shipped"
  export CFLAGS="$CFLAGS -I$shipped/include" CXXFLAGS="$CXXFLAGS -I$shipped/include" \
    LDFLAGS="-L$shipped/lib -Wl,-rpath-link,$shipped/lib"
  cp -R "$RECIPE/smoke" "$SOURCE"
  run_recipe_script smoke/build.sh "$OUT"
}
