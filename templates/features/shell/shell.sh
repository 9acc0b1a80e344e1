# shellcheck shell=bash
# Opens a shell in place of the step whose action is ENTERED. In it, `step` does the step's work.

# Only bash can hand its functions on.
[ -n "${BASH_VERSION-}" ] || exec bash "$0"

include "$ENTERED"
SCENE=$WORK/done/$STEP.scene

# save_scene WORK: writes the start-up file of a shell that is where this one is.
save_scene() {
  {
    echo 'unset BASH_ENV'
    compgen -v | grep -vxE "$(env -i bash -c 'f() { compgen -v; }; : | f')|PIPESTATUS" |
      while read -r name; do declare -p "$name"; done
    declare -p PATH
    declare -f
    printf 'cd %q\n' "$PWD"
    printf 'step() ( set -eu; %s )\n' "$1"
    printf 'PS1=%q\n' "$STEP:\\w# "
  } >"$SCENE"
}

start_afresh() {
  cd "$WORK" && rm -rf "$OUT" "$BUILD" && mkdir -p "$OUT" "$BUILD" && cd "$BUILD" && inherit_used
}

# A recipe's script is entered with its source unpacked. If that fails, the first scene remains.
run_step() {
  start_afresh
  save_scene 'start_afresh; main'
  if grep -q run_recipe_script "$SCRIPTS/$ENTERED"; then
    eval "really_$(declare -f enter_script)"
    # shellcheck disable=SC2317,SC2016 # run_recipe_script calls it.
    enter_script() {
      save_scene 'cd "$SOURCE"; set -xo pipefail; really_enter_script'
      exit 1
    }
    (main) &
    wait $! || true
  fi
  echo "This is $STEP: $PURPOSE. 'step' runs it. Nothing here is kept, and there is no network." >&2
  BASH_ENV=$SCENE exec bash --rcfile "$SCENE"
}
