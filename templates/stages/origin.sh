# shellcheck shell=sh
# The user's own files: a folder or a file at INPUT, or the download of the step ARCHIVE.

origin() {
  set -- "${INPUT:-$WORK/out/${ARCHIVE-}/archive}"
  [ -e "$1" ] || fail "nothing is mounted at $1; use the docker run line that envgen scripts prints"
  echo "$1"
}

# Changes with any file of INPUT, which scripts see as it is now and not as an engine's copy.
origin_fingerprint() {
  [ -z "${INPUT-}" ] || find -H "$INPUT" -printf '%P %y %m %s %T@ %C@ %l\n' | sort | sha256sum
}

still_valid() {
  origin_fingerprint | cmp -s - "$WORK/done/$STEP.origin"
}

remember_origin() {
  origin_fingerprint >"$WORK/done/$STEP.origin"
}

# unpack_archive FILE FOLDER: a tar or zip archive. Its device nodes are not wanted, so it does not
# matter whether they can be made.
unpack_archive() {
  mkdir -p "$2"
  LC_ALL=C.UTF-8 bsdtar -xf "$1" -C "$2" --no-same-owner --no-same-permissions 2>"$BUILD/complaints" && return
  if grep -v -e "Can't create.*Operation not permitted" -e 'Error exit delayed' "$BUILD/complaints" >&2 ||
    ! grep -q 'Error exit delayed' "$BUILD/complaints"; then
    fail "cannot unpack the archive for $STEP"
  fi
}

# copy_folder FROM TO: never enters what EXCLUDE names, which on a mounted board can be /proc.
copy_folder() (
  cd "$1" || exit
  to=$2
  set --
  lines "$EXCLUDE" >"$BUILD/patterns"
  while IFS= read -r pattern; do set -- "$@" -path "./$pattern" -prune -o; done <"$BUILD/patterns"
  find . "$@" -type l -print0 -o ! -readable -prune -o -type f,d -print0 >"$BUILD/members"
  tar -cf "$BUILD/copy.tar" --null --no-recursion --files-from="$BUILD/members"
  mkdir "$to" && tar -xf "$BUILD/copy.tar" -C "$to" --no-same-owner --no-same-permissions
  rm "$BUILD/copy.tar"
)

# tidy_tree FOLDER: removes what matches a line of EXCLUDE, and all that is no file, folder or link.
tidy_tree() (
  cd "$1" || exit
  chmod -R u+rwX .
  lines "$EXCLUDE" | while IFS= read -r pattern; do
    find . -path "./$pattern" -prune -exec rm -rf {} +
  done
  find . ! -type f ! -type d ! -type l -delete
)
