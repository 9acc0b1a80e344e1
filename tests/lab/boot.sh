#!/bin/sh
# Boots the board with the keys in /shared, and offers its adbd through an adb server at /shared/adb.
# Its ssh servers are at this container's ports 22 and 23.
set -eu
cd /lab/root
install -D -m 600 /shared/key.pub root/.ssh/authorized_keys
install -m 600 /shared/host_key etc
mkdir etc/dropbear
find . | cpio --quiet -o -H newc >/lab/initrd
mkfs.vfat -C /lab/card 65536 >/dev/null
umask 0
adb -L localfilesystem:/shared/adb server nodaemon &
exec qemu-system-aarch64 -M virt -cpu cortex-a53 -smp 2 -m 1536 -nographic -no-reboot \
  -kernel /lab/kernel -initrd /lab/initrd -append 'console=ttyAMA0 quiet panic=-1' \
  -drive file=/lab/card,format=raw,if=virtio -device virtio-net-pci,netdev=net,romfile= \
  -netdev user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:22-:22,hostfwd=tcp:127.0.0.1:23-:23,hostfwd=tcp:127.0.0.1:6555-:5555
