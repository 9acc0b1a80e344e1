# shellcheck shell=sh
# Where files come from. A lock calls an archive `distribution` or `security`, and leaves their
# addresses to the site; any other archive goes by its own address.

# configured_archive NAME: its address in this system's apt, if there is one. A source may call
# the release by its code name or, as in debian:stable, by an alias.
configured_archive() {
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  [ "$1" = security ] && suffix=-security || suffix=
  for called in "$release" '(oldstable|stable|testing|unstable|sid)'; do
    # shellcheck disable=SC2016 # apt expands the format.
    apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Component: main' |
      sed -nE "s,/\$,,; s,^$called$suffix ,,p" | sed -n 1p | grep . && return
  done
  return 0
}

# archive NAME: its address here, if one is known. Debian's security archive is beside its main one.
archive() {
  case $1 in
    distribution) found=${MIRROR:-$(configured_archive "$1")} ;;
    security)
      found=${SECURITY_MIRROR:-$(configured_archive "$1")}
      : "${found:=$(configured_archive distribution | sed 's/$/-security/')}"
      ;;
    *) found=$1 ;;
  esac
  lines "${found%/}"
}

mirror() {
  archive distribution | grep . ||
    fail "apt names no Debian archive; set ENVGEN_MIRROR, or the build argument MIRROR"
}

# snapshot NAME: the address that apt knows for its past, with @SNAPSHOTID@ for the date.
snapshot() {
  origin=$(sed -n 's/^NAME="\([A-Za-z]*\).*/\1/p' /etc/os-release)
  case $1-$origin in
    security-Debian) key=Override::Label::Debian-Security ;;
    security-* | distribution-*) key=Origin::$origin ;;
    *) return 0 ;;
  esac
  apt-config dump --format '%v%n' "Acquire::Snapshots::URI::$key" | sed -n '1s,/$,,p'
}

# addresses NAME PATH: where that file of an archive is, and where it was at the time SNAPSHOT.
# A bare base image trusts no authority, so that is tried by http too; the hash vouches for it.
addresses() {
  {
    archive "$1"
    [ -z "${SNAPSHOT-}" ] || snapshot "$1" | sed "s/@SNAPSHOTID@/$SNAPSHOT/; /^https:/{p; s//http:/}"
  } | while IFS= read -r top; do printf '%s\n' "$top/$2"; done
}

# download FILE SHA256 WHAT: saves the first address on standard input that has those bytes.
download() {
  while IFS= read -r address; do
    rm -f "$BUILD/download"
    /usr/lib/apt/apt-helper -o Acquire::Retries=3 download-file "$address" "$BUILD/download" </dev/null || continue
    found=$(sha256sum <"$BUILD/download" | cut -d' ' -f1)
    if [ "$found" = "$2" ]; then
      cp "$BUILD/download" "$1"
      return
    fi
    printf 'error: %s has sha256 %s, but %s says %s\n' "${address##*/}" "$found" "$3" "$2" >&2
  done
  return 1
}
