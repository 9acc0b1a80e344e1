# Starts COMMAND in FOLDER, with its temporary files in envgen's folder TOP.
# usage: TOP FOLDER WATCH COMMAND..., where WATCH is a script that gives a case its time
export TMPDIR="$1/.tmp" SELFTEST_WATCH="$3"
rm -rf "$TMPDIR" && mkdir -p "$TMPDIR" "$1/$2" && cd "$1/$2" || exit
shift 3
exec "$@"
