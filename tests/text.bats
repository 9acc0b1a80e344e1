#!/usr/bin/env bats
load common

@test "any string in any field is refused, or stays text in the scripts, the Dockerfile and JSON" {
  python3 -B "$ROOT/tests/text/any-field.py" "$ENVGEN" "${STRINGS:-3}"
}
