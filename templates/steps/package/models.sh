# Gathers the local files of the profile's smoke cases.
include steps/package/copies.sh

main() {
  make_copies
}
