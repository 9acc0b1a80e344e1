#!/bin/sh
# Records the reference's sha256 anew, as a change to a template calls for. The lock stays.
# usage: tests/reference/renew.sh ENVGEN
set -eu
folder=$(dirname -- "$0")
output=$(mktemp -d)
trap 'rm -r "$output"' EXIT
"$1" build "$folder/reference.yaml" --locked -o "$output"
cp "$output/reference.tar.gz.sha256" "$folder"
