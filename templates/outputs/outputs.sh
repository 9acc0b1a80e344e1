# Writes the further OUTPUTS of the step `package`, each by the script of its name in this folder.
uses outputs/packed.py steps/board/repair.py

# list_loaded: the board's files that its loader takes for the programs and libraries here.
list_loaded() {
  loader=$(cat "$WORK/out/env/loader")
  [ -n "$loader" ] && [ ! -f share/envgen/loader ] || return 0
  # glibc's --list prints nothing if one library is missing.
  case $loader in */ld-musl-*) set -- "$loader" --list ;; *) set -- -E LD_TRACE_LOADED_OBJECTS=1 "$loader" ;; esac
  linked_files | while IFS= read -r file; do
    [ -z "$(needed_by "$file")" ] || "$BUILD/emulator" "$@" "$file" 2>/dev/null </dev/null || true
  done | sed -n '\, /\.envgen/,d; s,^\t\(.* => \)\?\(/.*\) (0x[0-9a-f]*)$,\2,p' | sort -u
}

# A root filesystem of packages that were only unpacked has no database.
make_database() (
  mkdir -p "$ROOT/var/lib/dpkg/info"
  cd "$ROOT/var/lib/dpkg" || exit
  for package in "$WORK/out/$ROOTFS_DEBS"/*.deb; do
    name=$(dpkg-deb --field "$package" Package)
    { dpkg-deb --field "$package" && echo; } >>status
    dpkg-deb --fsys-tarfile "$package" | tar -t | cut -c2- >"info/$name.list"
    dpkg-deb --ctrl-tarfile "$package" | tar -x -C info --transform "s,^\./\(.\),$name.\1,"
  done
)

write_outputs() (
  ROOT=$BUILD/board
  if [ "$READS_BOARD" = true ]; then unpack_board "$WORK/out/preflight"; else mkdir -p "$ROOT/.envgen"; fi
  tar -xf "$OUT/$ARTIFACT.tar.gz" -C "$ROOT/.envgen" --no-same-owner
  if [ "$READS_BOARD" = true ]; then
    (cd "$ROOT/.envgen/$ARTIFACT" && list_loaded) >loaded
    python3 "$SCRIPTS/steps/board/repair.py" "$ROOT" >/dev/null
    [ -z "$ROOTFS_DEBS" ] || make_database
  fi
  export ARTIFACT BUILD OUT ROOT
  for format in $OUTPUTS; do python3 "$SCRIPTS/outputs/$format.py"; done

  cd "$OUT" || exit
  for file in "$ARTIFACT".*; do
    case $file in *.tar.gz) ;; *) sha256sum -- "$file" | tee -- "$file.sha256" ;; esac
  done
)
