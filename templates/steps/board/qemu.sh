# Takes the static emulator for QEMU_ARCH, or else for the host, out of the step DEBS's package.
include lib/used.sh

main() {
  set -- "$WORK/out/$DEBS"/*.deb
  note_packages host "$1"
  member=./usr/bin/qemu-${QEMU_ARCH-$(uname -m)}
  case $1 in */qemu-user-static_*) member=$member-static ;; esac
  dpkg-deb --fsys-tarfile "$1" 2>/dev/null | tar -xO --occurrence "$member" >"$OUT/qemu"
  chmod +x "$OUT/qemu"
  "$OUT/qemu" --version
}
