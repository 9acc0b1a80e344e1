# shellcheck shell=sh
# Downloads the package that holds the static QEMU programs. It needs no others.
# shellcheck source=templates/stages/apt.sh
. "$SCRIPTS/stages/apt.sh"

main() {
  copy_sources
  update_lists
  package=qemu-user
  dpkg --compare-versions "$(upstream_version qemu-user)" ge 9.1 || package=qemu-user-static
  download_alone "$package"
}
