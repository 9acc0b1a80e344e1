#!/bin/sh
# Leaves the board's kernel in /lab/kernel, and its files in /lab/root. It has no program but
# BusyBox and the servers.
set -eu
mkdir -p /lab/debs/partial /lab/all /lab/root
cd /lab/debs
: >status
apt-get install --yes --download-only --no-install-recommends -o Dir::State::status="$PWD/status" \
  -o Dir::Cache::archives="$PWD" -o APT::Architecture=arm64 adbd busybox dropbear-bin libstdc++6 openssh-server
apt-get download "$(apt-cache depends linux-image-cloud-arm64:arm64 | sed -n 's/^ *Depends: //p')"
for package in *.deb; do dpkg-deb --extract "$package" /lab/all; done

cd /lab/all
ln -s usr/lib lib
mv boot/vmlinuz-* /lab/kernel
version=$(ls lib/modules)
depmod -b . "$version"

cd /lab/root
mkdir -p usr/bin usr/sbin usr/lib modules dev etc proc root sys tmp mnt/card run/sshd var/tmp
for folder in bin sbin lib; do ln -s "usr/$folder" .; done
mv ../all/usr/lib/aarch64-linux-gnu ../all/usr/lib/ld-* ../all/usr/lib/openssh usr/lib
mv ../all/usr/sbin/dropbear ../all/usr/sbin/sshd "$(find ../all/usr -name adbd -type f -perm -u+x)" usr/sbin
mv ../all/usr/bin/busybox usr/bin
rm -rf usr/lib/aarch64-linux-gnu/gconv usr/lib/aarch64-linux-gnu/security usr/lib/aarch64-linux-gnu/systemd
modprobe -d /lab/all -S "$version" --show-depends -a virtio_pci virtio_net virtio_blk vfat nls_cp437 nls_ascii nls_utf8 |
  awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | nl -nrz -w2 | while read -r number module; do
  xz -dcf "$module" >"modules/$number.ko"
done
install /lab/init.sh init
rm -r /lab/debs /lab/all
