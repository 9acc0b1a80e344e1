# Prints a tar of the files whose paths, without the first slash, are the lines of its input.
cd / || exit
IFS='
'
set -f
# shellcheck disable=SC2046 # One for each line.
tar -cf - $(cat)
