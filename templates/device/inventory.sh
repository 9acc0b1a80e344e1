# Prints "SHA256 MODE ./PATH" for all in FOLDER but folders. MODE is x if the file can be run.
mkdir -p "$1" && cd "$1" || exit
find . ! -type d | while IFS= read -r path; do
  sum=- mode=-
  [ -L "$path" ] || [ ! -f "$path" ] || sum=$(sha256sum <"$path")
  [ ! -x "$path" ] || mode=x
  printf '%s %s %s\n' "${sum%% *}" "$mode" "$path"
done
