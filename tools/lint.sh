#!/bin/sh
# Runs the formatters and linters on all code.
# usage: tools/lint.sh BUILD-FOLDER COMPILER-FLAG...
set -eu
python_tools=$1/python
shift

# each PATTERN COMMAND...: runs COMMAND on the project's files that match, on all cores.
each() {
  pattern=$1
  shift
  echo "lint: $1 $pattern"
  files=$(find .ci bench cmd templates tests tools -type f | grep -E "$pattern")
  echo "$files" | xargs -d '\n' -n 8 -P "$(nproc)" "$@"
}

if [ ! -x "$python_tools/bin/mypy" ]; then
  python3 -m venv "$python_tools"
  "$python_tools/bin/pip" install --quiet -r tools/requirements.txt
fi

each '\.(c|cpp|h)$' clang-format --dry-run --Werror
each '\.(sh|bash|bats)$|^\.ci/run$' shellcheck --external-sources
each '\.py$' "$python_tools/bin/ruff" check --quiet
each '\.py$' "$python_tools/bin/ruff" format --quiet --diff
"$python_tools/bin/mypy" --strict templates bench

printf '%s\n' "$@" >"$python_tools/../compile_flags.txt"
each '\.c$' clang-tidy --quiet --extra-arg="-I$PWD/cmd/envgen" -p "$python_tools/.."
