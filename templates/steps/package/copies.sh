# Each line of COPIES is "INPUT PATH", a local file and its place in the step's output.

# Scripts see the files as they are now, and not as an engine's copy.
still_valid() {
  lines "$COPIES" | while read -r input path; do cmp -s "$input" "$OUT/$path" || exit; done
}

make_copies() {
  lines "$COPIES" | while read -r input path; do
    [ -f "$input" ] || fail "nothing is mounted at $input; use the docker run line that envgen scripts prints"
    install -D -m 644 "$input" "$OUT/$path"
  done
}
