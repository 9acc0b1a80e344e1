#!/bin/sh
# Packs the program for systems like this one, as FOLDER/envgen_VERSION_ARCH.deb. It needs no root.
# usage: packaging/deb.sh ENVGEN VERSION FOLDER
set -eu
umask 022
here=$(dirname -- "$0") envgen=$1 version=$2 folder=$3
maintainer="${DEBFULLNAME:-The envgen authors} <${DEBEMAIL:-envgen@localhost}>"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
root=$work/debian/envgen share=$work/debian/envgen/usr/share

"$here/install.sh" "$envgen" "$root/usr"
strip --remove-section=.comment "$root/usr/bin/envgen"
mv "$share/zsh/site-functions" "$share/zsh/vendor-completions"
mv "$share/doc/envgen/LICENSE" "$share/doc/envgen/copyright"
printf 'envgen (%s) unstable; urgency=low\n\n  * Version %s.\n\n -- %s  %s\n' "$version" "$version" \
  "$maintainer" "$(date -Ru -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" >"$share/doc/envgen/changelog"
gzip -9n "$share"/man/*/* "$share/doc/envgen/changelog"

mkdir "$root/DEBIAN"
: >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/envgen")
architecture=$(dpkg --print-architecture)
# dpkg-shlibdeps cannot see libcurl and libLLVM, which are loaded when they are needed.
llvm=$(seq -s ' | ' -f libllvm%g 22 -1 14)
cat >"$root/DEBIAN/control" <<END
Package: envgen
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Depends: ${libraries#*=}, libcurl4, $llvm, ca-certificates
Recommends: buildah | docker.io | docker-ce | podman, uidmap, mmdebstrap, debian-archive-keyring
Suggests: git, squashfs-tools, erofs-utils, android-sdk-libsparse-utils
Section: devel
Priority: optional
Description: cross-build neural-network runtimes for embedded boards
 envgen turns a short YAML profile into a container build of Arm NN, TF Lite
 or your own software. The tarball is audited against the board's libraries,
 and runs real inferences under QEMU.
END
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum) >"$root/DEBIAN/md5sums"
dpkg-deb --root-owner-group --build "$root" "$work/package.deb" >/dev/null
mv "$work/package.deb" "$folder/envgen_${version}_$architecture.deb"
echo "$folder/envgen_${version}_$architecture.deb"
