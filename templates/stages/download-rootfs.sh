# shellcheck shell=sh
# Downloads PACKAGES of Debian's SUITE for the board's DEBIAN_ARCH, with all that they depend on.
# shellcheck source=templates/stages/apt.sh
. "$SCRIPTS/stages/apt.sh"

main() {
  archive=$(mirror)
  mkdir sources
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $SUITE main" >sources/board.list
  touch status
  set -- -o Dir::State::Status="$BUILD/status" \
    -o APT::Architecture="$DEBIAN_ARCH" -o APT::Architectures="$DEBIAN_ARCH"
  private apt-get update "$@"
  # shellcheck disable=SC2086 # PACKAGES is a list of names.
  download_packages "$@" $PACKAGES
}
