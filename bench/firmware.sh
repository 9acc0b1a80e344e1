#!/bin/sh
# Times `envgen probe` on disk images of 1 GB and 10 GB, bare and under zstd, and then once more when
# they are in the cache. Each is half full, with ROOTFS and copies of the folder FILLING.
# usage: bench/firmware.sh ENVGEN ROOTFS FILLING FOLDER
set -eu
envgen=$(realpath "$1") rootfs=$(realpath "$2") filling=$(realpath "$3")
PATH=$PATH:/usr/sbin
mkdir -p "$4"
cd "$4"
export XDG_CACHE_HOME="$PWD/cache"

# measure IMAGE: the time and the peak memory of envgen or its largest tool.
measure() {
  python3 -c '
import resource, subprocess, sys, time
start = time.monotonic()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{time.monotonic() - start:.1f} s, {used.ru_utime + used.ru_stime:.1f} CPU s, {used.ru_maxrss // 1024} MiB")
' "$envgen" probe "$1"
}

cp -a "$rootfs" root
for gigabytes in 1 10; do
  while [ "$(du -sm root | cut -f1)" -lt $((gigabytes * 450)) ]; do cp -a "$filling" "$(mktemp -d root/XXXXXX)"; done
  truncate -s "${gigabytes}GB" card.img
  echo 'start=2048' | sfdisk --quiet card.img
  mke2fs -q -t ext4 -E offset=1048576 -d root card.img $((gigabytes * 950))M
  zstd -q1 card.img
  for image in card.img card.img.zst; do
    echo "$gigabytes GB with $(du -sm root | cut -f1) MiB in $(find root | wc -l) files, $image: $(measure $image); again: $(measure $image)"
    rm -r $image cache
  done
done
rm -r root
