#!/bin/busybox sh
# shellcheck shell=sh
# The board's first process. A server that is killed comes back.
/bin/busybox --install -s /usr/bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mkdir /dev/pts && mount -t devpts devpts /dev/pts
for module in /modules/*; do insmod "$module"; done
printf '%s\n' root:x:0:0::/root:/bin/sh sshd:x:100:100::/run/sshd:/bin/false >/etc/passwd
echo root:x:0: >/etc/group
ip link set lo up
ip address add 10.0.2.15/24 dev eth0
ip link set eth0 up

serve() {
  while sleep 1; do "$@"; done &
}

serve /usr/sbin/dropbear -F -E -R -s -p 22
serve /usr/sbin/sshd -D -e -f /dev/null -h /etc/host_key -p 23 -o KexAlgorithms=curve25519-sha256
serve /usr/sbin/adbd
while :; do wait; done
