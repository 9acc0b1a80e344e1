# Firmware images of the folder board/, each made by its format's own tool.
load "$ROOT/tests/tools"

# Puts the tools that make and unpack images on PATH.
image_tools() {
  python_tool python -c ''
  mkdir -p tools
  ln -s "$ROOT"/build/python-tools/bin/{jefferson,ubireader_extract_*} tools
  PATH=$PWD/tools:$PATH:/usr/sbin
}

# ext FILE [FOLDER [ARGUMENT...]]: the file's ending says which of the three.
ext() {
  mke2fs -q -t "${1##*.}" -d "${2:-board}" "${@:3}" "$1" 8M >/dev/null
}

# disk FILE dos|gpt PART...: each PART is a file, and for GPT also its partition's name.
disk() {
  local file=$1 table="label: $2" start=2048 part sectors
  rm -f "$file"
  for part in "${@:3}"; do
    sectors=$((($(stat -c %s "$part") / 1048576 + 1) * 2048))
    table+=$'\n'"start=$start, size=$sectors"
    [ "$2" = dos ] || table+=", name=${part%.*}"
    dd if="$part" of="$file" bs=1M seek=$((start / 2048)) conv=notrunc,sparse status=none
    start=$((start + sectors))
  done
  truncate -s $(((start + 2048) * 512)) "$file"
  sfdisk --quiet "$file" <<<"$table"
}

# ubi FILE VOLUME...: each VOLUME is a file, which also names it.
ubi() {
  local id=0 volume
  for volume in "${@:2}"; do
    printf '%s\n' "[$volume]" mode=ubi "image=$volume" "vol_id=$((id++))" "vol_name=${volume%.*}"
  done >volumes.ini
  ubinize -o "$1" -m 2048 -p 128KiB volumes.ini >/dev/null
}

# Sets FORMS to the names of an image of each kind.
every_form() {
  for type in ext2 ext3 ext4; do ext root.$type; done
  mksquashfs board root.squashfs -quiet -no-progress -comp zstd -p 'dev/null c 666 0 0 1 3'
  mkfs.erofs --quiet -zlz4 root.erofs board
  echo '/dev/null c 666 0 0 1 3 - - -' >devices
  mkfs.jffs2 -r board -D devices -o little.jffs2
  mkfs.jffs2 -r board --big-endian --pad -o big.jffs2
  mkfs.ubifs -r board -D devices -m 2048 -e 124KiB -c 100 -o root.ubifs
  ubi ubifs.ubi root.ubifs
  ubi squashfs.ubi devices root.squashfs
  (cd board && find . | cpio --quiet -o -H newc) >root.cpio
  img2simg root.ext4 root.simg
  mkfs.vfat -C boot.vfat 2048 >/dev/null
  mkdir -p var/lib && ext data.ext4 var
  disk mbr.img dos boot.vfat root.ext4 data.ext4
  disk 'my 卡.wic' gpt boot.vfat data.ext4 root.squashfs
  img2simg mbr.img disk.simg
  gzip -1k mbr.img root.cpio && xz -0k mbr.img && zstd -qk 'my 卡.wic' && bzip2 -1k root.squashfs
  zip -q1 disk.zip devices mbr.img && zip -q0 cpio.zip root.cpio.gz && zip -q1 parts.zip boot.vfat data.ext4 root.simg
  # shellcheck disable=SC2034 # The tests use it.
  FORMS=(root.{ext2,ext3,ext4,squashfs,squashfs.bz2,erofs,ubifs,cpio,cpio.gz,simg} {little,big}.jffs2
    {ubifs,squashfs}.ubi mbr.img{,.gz,.xz} 'my 卡.wic'{,.zst} disk.simg {disk,cpio,parts}.zip)
}
