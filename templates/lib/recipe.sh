# Sets the scene for a script of the recipe NAME; docs/reference.md lists what the script may use.

# A failure in a pipe must count, and before Debian 13 the system's sh has no pipefail.
# shellcheck disable=SC3040
(set -o pipefail) 2>/dev/null || exec bash --posix +B -O xpg_echo "$0"

include lib/helpers.sh lib/jobs.sh

RECIPE=$BUILD/recipe
SOURCE=$BUILD/source
DEPS=$BUILD/deps

# Copies the step's own files of the recipe into the work folder, whose path compilers leave out.
copy_recipe() {
  mkdir -p "$RECIPE"
  lines "$FILES" | sed -n "s,^recipes/$NAME/,,p" | while IFS= read -r file; do
    install -D -m 644 "$SCRIPTS/recipes/$NAME/$file" "$RECIPE/${file#"$VERSION"/}"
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

# features/undated redefines this, for a source whose dates may mean nothing.
distrust_dates() {
  true
}

# has_top_folder ARCHIVE: hidden files beside it, such as those that macOS adds, do not count.
has_top_folder() {
  tar -tf "$1" | awk -F/ '!/^\.[^\/]/ { tops += !seen[$1]++; deep += NF > 1 } END { exit tops != 1 || !deep }'
}

# unpack_download STEP FOLDER [PREFIX]: a tar archive without its top folder, if it has just one, or
# the files of a Debian package. Takes only what list_members PREFIX names, if it names anything.
unpack_download() {
  archive=$WORK/out/$1/archive
  # git writes the commit into the first header of its archives.
  [ "$(head -c 17 "$archive" | tr -d '\0')" != pax_global_header ] ||
    head -c 1024 "$archive" | tr '\0' '\n' | sed -n "s/^[0-9]* comment=/git ${1#src-} /p" | note_used
  if [ "$(head -c 7 "$archive" | tr -d '\0')" = '!<arch>' ]; then
    dpkg-deb --fsys-tarfile "$archive" >"$BUILD/package.tar"
    archive=$BUILD/package.tar
  fi
  top='*/' depth=1
  has_top_folder "$archive" || top='' depth=0
  list_members "${3-}" | sed "s,^,$top," >"$BUILD/members"
  mkdir -p "$2"
  tar -xf "$archive" -C "$2" --strip-components="$depth" --no-same-owner --no-same-permissions \
    --wildcards --no-wildcards-match-slash --files-from="$BUILD/members"
}

# list_members PREFIX: the paths of UNPACK under PREFIX, with the licences there; or a pattern for
# all, if UNPACK has none. tar calls a path missing if an earlier one covers it.
list_members() {
  [ -n "$(lines "$UNPACK" | paths_under "$1")" ] || { echo '*' && return; }
  { lines "$UNPACK" && lines "$LICENCE_FILES"; } | paths_under "$1" | awk '{
    for (path in listed) if (index($0 "/", path "/") == 1) next
    listed[$0]
    print
  }'
}

paths_under() {
  awk -v prefix="$1" 'prefix ? index($0, prefix) == 1 : !/^contained\// { print substr($0, length(prefix) + 1) }'
}

# Fills $SOURCE from the step ARCHIVE, and $SOURCE/contained from those in CONTAINED; then patches it.
unpack_source() {
  mkdir -p "$SOURCE"
  [ -z "$ARCHIVE" ] || unpack_download "$ARCHIVE" "$SOURCE"
  for download in $CONTAINED; do
    unpack_download "$download" "$SOURCE/contained/${download#*--}" "contained/${download#*--}/"
  done
  lines "$PATCHES" | while IFS= read -r name; do
    patch -p1 --batch --forward --fuzz=0 -d "$SOURCE" -i "$RECIPE/$name" ||
      fail "$name does not apply to $NAME $VERSION"
  done
}

# features/shell/shell.sh puts a shell in its place.
enter_script() {
  # shellcheck source=/dev/null
  . "$script"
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
  # shellcheck disable=SC3040
  set -o pipefail
  enter_script
)
