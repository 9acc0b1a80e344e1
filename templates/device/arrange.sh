# Runs its input in FOLDER. That is calls of these two.
set -e
cd "$1"

remove() {
  rm -f "$1"
  rmdir -p "${1%/*}" 2>/dev/null || true
}

# link PATH TARGET ORIGINAL: a FAT card has no links, and gets a copy.
link() {
  mkdir -p "${1%/*}"
  ln -s -- "$2" "$1" 2>/dev/null || [ -z "$3" ] || cp -R "$3" "$1"
}

eval "$(cat)"
