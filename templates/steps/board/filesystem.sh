# A filesystem of the board, from the packages of the step DEBS or from the user's own files.
include lib/apt.sh lib/origin.sh lib/used.sh

unpack_debian() {
  # Debian's packages count on a merged /usr, which none of them sets up by being unpacked.
  for folder in bin sbin lib; do
    mkdir -p "$1/usr/$folder"
    ln -s "usr/$folder" "$1/$folder"
  done
  unpack_packages "$DEBS" "$1"
  # A script would make the link to a library that has alternatives, such as BLAS. The highest priority wins.
  library='/usr/lib/[a-z0-9_/-]+\.so[.0-9]*'
  for package in "$WORK/out/$DEBS"/*.deb; do
    dpkg-deb --info "$package" postinst 2>/dev/null | tr '\134\t\n' ' '
  done | grep -oE -e "--install +$library +\S+ +$library +[0-9]+" | sort -k5,5nr |
    while read -r _ link _ target _; do [ -L "$1$link" ] || ln -sr "$1$target" "$1$link"; done
  [ ! -d "$1/usr/lib64" ] || [ -e "$1/lib64" ] || ln -s usr/lib64 "$1/lib64"
  note_packages board "$WORK/out/$DEBS"/*.deb
}

has_libraries() {
  for folder in lib lib64 usr; do
    if [ -d "$1/$folder" ] || [ -L "$1/$folder" ]; then return 0; fi
  done
  return 1
}

# make_filesystem: fills $BUILD/files, and sets TOP to that or to the one folder that is in it.
make_filesystem() {
  TOP=$BUILD/files
  if [ -n "${DEBS-}" ]; then
    unpack_debian "$TOP"
  else
    from=$(origin)
    if [ -d "$from" ]; then copy_folder "$from" "$TOP"; else unpack_archive "$from" "$TOP"; fi
  fi
  tidy_tree "$TOP"
  set -- "$TOP"/*
  if ! has_libraries "$TOP" && [ $# -eq 1 ] && [ ! -L "$1" ]; then TOP=$1; fi
  has_libraries "$TOP" || fail "the board's $STEP has no lib or usr folder; name the top of the filesystem"
  remember_origin
}
