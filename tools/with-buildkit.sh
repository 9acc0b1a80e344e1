#!/bin/sh
# Runs COMMAND with BuildKit, if a docker on PATH has it: it builds steps side by side, and takes no
# snapshot after each. Clients before 23 have it built in, and later ones need the buildx plugin.
# usage: tools/with-buildkit.sh COMMAND...
set -euf
[ -z "${DOCKER_BUILDKIT-}" ] || exec "$@"
IFS=:
for folder in $PATH; do
  if DOCKER_BUILDKIT=1 "$folder/docker" build --help 2>/dev/null | grep -q -e --secret; then
    echo "Using BuildKit: DOCKER_BUILDKIT=1 $folder/docker" >&2
    DOCKER_BUILDKIT=1 PATH=$folder:$PATH exec "$@"
  fi
done
exec "$@"
