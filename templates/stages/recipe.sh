# shellcheck shell=sh
# Sets the scene for a script of the recipe NAME; docs/recipes.md lists what the script may use.

# shellcheck source=templates/stages/helpers.sh
. "$SCRIPTS/stages/helpers.sh"
# shellcheck source=templates/stages/jobs.sh
. "$SCRIPTS/stages/jobs.sh"

RECIPE=$BUILD/recipe
SOURCE=$BUILD/source
DEPS=$BUILD/deps

# Copies the step's own files of the recipe into the work folder, whose path compilers leave out.
copy_recipe() {
  mkdir -p "$RECIPE"
  lines "$FILES" | sed -n "s,^recipes/$NAME/,,p" | while IFS= read -r file; do
    install -D -m 644 "$SCRIPTS/recipes/$NAME/$file" "$RECIPE/$file"
  done
}

# Fills $RECIPE, and $DEPS with the output of the steps in USES, and loads the board's toolchain.
prepare_cross_build() {
  copy_recipe
  mkdir -p "$DEPS/lib"
  for used in $USES; do merge "$used" "$DEPS"; done
  # shellcheck source=/dev/null
  . "$WORK/out/env/toolchain.sh"
  PATH=$DEPS/host/bin:$PATH
  PKG_CONFIG_LIBDIR=$DEPS/lib/pkgconfig:$DEPS/share/pkgconfig:$PKG_CONFIG_LIBDIR
}

# Fills $SOURCE with the paths UNPACK (or all) of the archive from the step ARCHIVE, then patches it.
unpack_source() {
  mkdir -p "$SOURCE"
  [ -n "$ARCHIVE" ] || return 0
  # git writes the commit into the first header of its archives.
  [ -z "${GIT-}" ] || head -c 1024 "$WORK/out/$ARCHIVE/archive" | tr '\0' '\n' |
    sed -n "s/^[0-9]* comment=/git $NAME /p" | note_used
  # tar calls a path missing if an earlier one has covered it.
  { lines "$UNPACK" && lines "$LICENCE_FILES"; } | awk '{
    for (path in listed) if (index($0 "/", path "/") == 1) next
    listed[$0]
    print "*/" $0
  }' >"$BUILD/members"
  [ -n "$UNPACK" ] || echo '*' >"$BUILD/members"
  tar -xf "$WORK/out/$ARCHIVE/archive" -C "$SOURCE" --strip-components=1 --no-same-owner \
    --no-same-permissions --wildcards --no-wildcards-match-slash --files-from="$BUILD/members"
  lines "$PATCHES" | while IFS= read -r name; do
    patch -p1 --batch --forward --fuzz=0 -d "$SOURCE" -i "$RECIPE/$name" ||
      fail "$name does not apply to $NAME $VERSION"
  done
}

# run_recipe_script SCRIPT PREFIX
run_recipe_script() (
  PREFIX=$2
  BUILD=$BUILD/objects
  JOBS=${JOBS:-$(job_count)}
  export RECIPE SOURCE DEPS PREFIX BUILD JOBS VERSION
  mkdir -p "$SOURCE" "$BUILD" "$PREFIX"
  cd "$SOURCE" || exit
  script=$RECIPE/$1
  set --
  # shellcheck source=/dev/null
  . "$script"
)
