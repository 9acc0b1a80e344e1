# Looks for each line of its input, a pattern: at that path, or else in the loader's folders.
# Prints two lines for each file, its path and its real path.
folders=$(
  printf '%s\n' '/lib*' '/usr/lib*' '/lib/*-linux-*' '/usr/lib/*-linux-*' '/lib*/*lp*' /usr/local/lib
  cat /etc/ld.so.conf /etc/ld.so.conf.d/* /etc/ld-musl-*.path 2>/dev/null | tr : '\n' |
    sed -n 's,^[[:space:]]*\(/[^#=]*[^#=[:space:]]\).*,\1,p'
)
IFS='
'

show() {
  for file; do
    [ ! -f "$file" ] || [ ! -r "$file" ] || printf '%s\n' "$file" "$(readlink -f "$file")"
  done
}

# shellcheck disable=SC2086 # Patterns, of which none has a line's end.
while read -r pattern; do
  case $pattern in
    /*) show $pattern ;;
    *) for folder in $folders; do show "$folder"/$pattern; done ;;
  esac
done
