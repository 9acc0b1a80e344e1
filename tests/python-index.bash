# A package index of made-up packages, in ./index.

# wheel NAME VERSION TAGS [REQUIREMENT...]
wheel() {
  local folder about=$1-$2.dist-info
  folder=$(mktemp -d -p "$BATS_TEST_TMPDIR")
  mkdir -p "$folder/$about" "index/${1//_/-}"
  echo "version = '$2'" >"$folder/$1.py"
  { metadata "$1" "$2" "${@:4}"; } >"$folder/$about/METADATA"
  printf '%s\n' 'Wheel-Version: 1.0' 'Root-Is-Purelib: true' "Tag: $3" >"$folder/$about/WHEEL"
  : >"$folder/$about/RECORD"
  python3 -m zipfile --create "index/${1//_/-}/$1-$2-$3.whl" "$folder"/*
}

metadata() {
  printf '%s\n' 'Metadata-Version: 2.2' "Name: $1" "Version: $2"
  [ $# -eq 2 ] || printf 'Requires-Dist: %s\n' "${@:3}"
}

# sdist NAME VERSION [REQUIREMENT...]: packs the folder NAME-VERSION, which may have files already.
sdist() {
  mkdir -p "$1-$2" "index/$1"
  metadata "$@" >>"$1-$2/PKG-INFO"
  tar -czf "index/$1/$1-$2.tar.gz" "$1-$2"
}

# published NAME...: adds the real index's wheels of those packages.
published() {
  local file name
  python3 -m pip download --quiet --only-binary :all: --python-version 3.13 --dest published "$@"
  for file in published/*; do
    name=${file##*/} name=${name%%-*}
    mkdir -p "index/${name//_/-}" && mv "$file" "index/${name//_/-}"
  done
}

use_index() {
  serve index
  export PIP_INDEX_URL=$URL PIP_EXTRA_INDEX_URL='' PIP_CONFIG_FILE=/dev/null PIP_NO_CACHE_DIR=1 PIP_RETRIES=0
}
