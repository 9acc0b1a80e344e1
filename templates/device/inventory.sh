# Prints "SHA256 MODE ./PATH" for all but folders in FOLDER, or in those of its PATHs that exist.
# MODE is x if the file can be run.
# usage: FOLDER PATH...
mkdir -p "$1" && cd "$1" || exit
shift
find "$@" ! -type d 2>/dev/null | while IFS= read -r path; do
  sum=- mode=-
  [ -L "$path" ] || [ ! -f "$path" ] || sum=$(sha256sum <"$path")
  [ ! -x "$path" ] || mode=x
  printf '%s %s %s\n' "${sum%% *}" "$mode" "$path"
done
