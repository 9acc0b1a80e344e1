# shellcheck shell=sh
# Packages and the archive they come from. Downloading needs no root, and leaves apt's state alone.

# The Debian archive that this system's apt uses.
configured_mirror() {
  # shellcheck disable=SC2016 # apt expands the format.
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' \
    "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sed -n '1s,/$,,p'
}

mirror() {
  address=${MIRROR:-$(configured_mirror)}
  [ -n "$address" ] || fail "apt names no Debian archive; set ENVGEN_MIRROR, or the build argument MIRROR"
  printf '%s\n' "${address%/}"
}

# copy_sources: this system's package sources, in $BUILD/sources, pointed at $MIRROR if it is set.
copy_sources() {
  mkdir -p "$BUILD/sources"
  old=$(configured_mirror)
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
    [ -f "$file" ] || continue
    OLD=$old NEW=${MIRROR:-$old} awk '{
      for (i = 1; i <= NF; i++) if ($i == ENVIRON["OLD"] || $i == ENVIRON["OLD"] "/") $i = ENVIRON["NEW"]
      print
    }' "$file" >"$BUILD/sources/${file##*/}"
  done
}

# private PROGRAM ARGUMENT...: runs an apt program on $BUILD/sources, with its state in $BUILD.
private() {
  program=$1
  shift
  mkdir -p "$BUILD/lists/partial" "$BUILD/cache/archives/partial"
  "$program" -q -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$BUILD/sources" \
    -o Dir::State::Lists="$BUILD/lists" -o Dir::Cache="$BUILD/cache" -o Debug::NoLocking=true \
    -o Dir::Cache::pkgcache=pkgcache.bin -o Dir::Cache::srcpkgcache= \
    -o Acquire::Languages=none -o Acquire::Retries=3 "$@"
}

# foreign_architectures PACKAGE...: those that names such as zlib1g:i386 ask for.
foreign_architectures() {
  printf '%s\n' "$@" | sed -n 's/.*://p' | sort -u
}

# download_packages [OPTION...] PACKAGE...: puts what installing them would take into $OUT.
download_packages() {
  private apt-get install --yes --download-only --no-install-recommends "$@"
  find "$BUILD/cache/archives" -maxdepth 1 -name '*.deb' -exec mv -t "$OUT" {} +
}

# upstream_version PACKAGE [OPTION...]: the version on offer, without Debian's epoch and suffixes.
upstream_version() {
  private apt-cache show --no-all-versions "$@" | sed -n 's/^Version: \([0-9]*:\)\?\([^-+~]*\).*/\2/p'
}

# installed PACKAGE...
installed() {
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || return 1
  done
}

as_root() {
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || fail "installing packages takes root or sudo"
    set -- sudo "$@"
  fi
  "$@"
}

# install_packages STEP: installs the packages that STEP downloaded.
install_packages() {
  set -- "$WORK/out/$1"/*.deb
  [ -f "$1" ] || return 0
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -q --yes --no-install-recommends \
    -o Dpkg::Use-Pty=false -o Dpkg::Options::=--force-unsafe-io "$@"
}

# unpack_packages STEP FOLDER: unpacks the packages that STEP downloaded, and runs none of their scripts.
unpack_packages() {
  for package in "$WORK/out/$1"/*.deb; do
    dpkg-deb --fsys-tarfile "$package" >"$BUILD/package.tar"
    tar -xf "$BUILD/package.tar" -C "$2" --keep-directory-symlink --no-same-owner
    # The next package must not write through a link into a folder of this machine.
    find "$2" -lname '/*' -xtype d -exec sh -c 'ln -sfnr "$0$(readlink "$1")" "$1"' "$2" {} \;
  done
}
