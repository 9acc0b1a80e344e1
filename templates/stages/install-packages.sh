# shellcheck shell=sh disable=SC2086 # PACKAGES is a list of names.
# Installs PACKAGES from the step DEBS. Its output is their versions, so an upgrade redoes later steps.
# shellcheck source=templates/stages/apt.sh
. "$SCRIPTS/stages/apt.sh"

still_valid() {
  installed $PACKAGES && dpkg-query -W $PACKAGES | cmp -s - "$OUT/versions"
}

main() {
  for foreign in $(foreign_architectures $PACKAGES); do as_root dpkg --add-architecture "$foreign"; done
  installed $PACKAGES || install_packages "$DEBS"
  dpkg-query -W $PACKAGES >"$OUT/versions"
}
