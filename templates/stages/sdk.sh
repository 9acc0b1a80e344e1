# shellcheck shell=sh
# Makes a vendor's SDK usable: a folder where it is, and an archive or a Yocto installer in $OUT.
# shellcheck source=templates/stages/origin.sh
. "$SCRIPTS/stages/origin.sh"

# Yocto writes the folder that it was installed into into its scripts and even its programs.
link_yocto() {
  find "$1" -maxdepth 9 -name 'environment-setup-*' | while IFS= read -r setup; do
    home=$(sed -n 's,^export SDKTARGETSYSROOT="\?\(/.*\)/sysroots/.*,\1,p' "$setup")
    if [ -n "$home" ] && [ ! -e "$home/sysroots" ]; then
      mkdir -p "$home" && ln -sfn "${setup%/*}/sysroots" "$home/sysroots"
    fi
  done
}

# Only helper files need this; the compiler finds its way from anywhere, so also when read-only.
relocate_buildroot() {
  find "$1" -maxdepth 9 -name relocate-sdk.sh -writable -execdir sh {} +
}

# A new container has lost the links.
still_valid() {
  link_yocto "$(cat "$OUT/top")" && origin_fingerprint | cmp -s - "$WORK/done/$STEP.origin"
}

main() {
  top=$(origin)
  if [ -f "$top" ]; then
    if [ "$(head -c 2 "$top")" = '#!' ]; then
      # Without ENVCLEANED, older installers run themselves again, which takes an executable bit.
      ENVCLEANED=1 LC_ALL=C.UTF-8 sh "$top" -y -d "$OUT/sdk" </dev/null
    else
      unpack_archive "$top" "$OUT/sdk"
    fi
    top=$OUT/sdk
    tidy_tree "$top"
  fi
  relocate_buildroot "$top"
  link_yocto "$top"
  echo "$top" >"$OUT/top"
  remember_origin
  cp "$WORK/done/$STEP.origin" "$OUT/fingerprint"
}
