# Starts COMMAND in FOLDER, with its temporary files in envgen's folder TOP.
# usage: TOP FOLDER WATCH COMMAND..., where WATCH is a script that gives a case its time
export TMPDIR="$1/.tmp/$2" SELFTEST_WATCH="$3"
[ "$2" = .work ] || rm -rf "$TMPDIR" # Other programs may be running there.
mkdir -p "$TMPDIR" "$1/$2" && cd "$1/$2" || exit
shift 3
exec "$@"
