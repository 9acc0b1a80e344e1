# python_case NAME EXPECTED-TEXT HARDWARE SCRIPT [ARGUMENT...]
python_case() {
  for word; do
    case $word in share/scripts/*)
      [ -e "$word" ] || { not_tested "$1" "it reads $word, which is not packed; copy that file there" && return; }
      ;;
    esac
  done
  name=$1 expected=$2 hardware=$3
  shift 3
  smoke_case "$name" "$expected" "$hardware" "$(cat share/envgen/python)" -I -B share/envgen/with-wheels.py "$@"
}
