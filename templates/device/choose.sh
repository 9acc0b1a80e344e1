# Prints envgen's folder in the first place that has room for the tarball NAME, and runs programs.
# usage: NAME KILOBYTES KILOBYTES-WITHOUT-LINKS [PLACE]
name=$1 with_links=$2 without_links=$3
shift 3
own=envgen-$(id -u)

list_places() {
  printf '%s\n' "${TMPDIR-}" /var/tmp /data/local/tmp "${HOME-}" /tmp
  while IFS=' ' read -r source at _; do
    case $source:$at in
      /dev/*:/data* | /dev/*:/userdata* | /dev/*:/mnt* | /dev/*:*/media/* | ubi*:/?*) printf '%b\n' "$at" ;;
    esac
  done </proc/mounts
}

# Prints what is wrong with the folder $top, if anything is.
find_fault() {
  [ -d "$top" ] || (umask 077 && mkdir "$top") 2>/dev/null || { echo 'cannot be written' && return; }
  # shellcheck disable=SC3067 # BusyBox, dash and Android's shell all have -O.
  if [ -L "$top" ] || [ ! -O "$top" ]; then echo "has another user's $own, or is mounted with another user's uid=" && return; fi
  rm -f "$top/.trial" "$top/.link" 2>/dev/null
  ln -s .trial "$top/.link" 2>/dev/null && needed=$with_links || needed=$without_links
  # shellcheck disable=SC2046 # Its columns.
  set -- $(df -Pk "$top" 2>/dev/null | tail -n +2)
  room=$((${4:-0} + $(du -sk "$top/$name" 2>/dev/null | cut -f1 | grep . || echo 0)))
  if [ "${2:-0}" -gt 0 ] && [ "$room" -lt "$needed" ]; then
    echo "has $room kB free, of the $needed kB needed"
  elif ! (echo true >"$top/.trial") 2>/dev/null; then
    echo 'cannot be written'
  else
    chmod +x "$top/.trial" 2>/dev/null
    "$top/.trial" 2>/dev/null || echo 'does not let programs run'
  fi
  rm -f "$top/.trial" "$top/.link" 2>/dev/null
}

IFS='
'
set -f
# shellcheck disable=SC2046 # One for each line.
[ $# -gt 0 ] || set -- $(list_places)
unset IFS
for place; do [ ! -d "$place/$own/$name" ] || set -- "$place" "$@"; done
tried='' faults=
for place; do
  case $tried in *"<$place>"*) continue ;; esac
  tried="$tried<$place>" top=${place%/}/$own
  [ -d "$place" ] || [ $# -eq 1 ] || continue
  fault=$(find_fault)
  [ -n "$fault" ] || { cd "$top" && pwd && exit; }
  rmdir "$top" 2>/dev/null
  faults="$faults
  $place $fault"
done
echo "no folder will do; make room, or name another after the target, as in ssh://HOST/mnt/card$faults" >&2
exit 1
