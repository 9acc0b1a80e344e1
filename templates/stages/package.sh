# shellcheck shell=sh
# Makes ARTIFACT.tar.gz, in which no byte depends on who built it, where or when.

# shellcheck source=templates/stages/bundle.sh
. "$SCRIPTS/stages/bundle.sh"
# shellcheck source=templates/stages/emulator.sh
. "$SCRIPTS/stages/emulator.sh"
# shellcheck source=templates/stages/ship.sh
. "$SCRIPTS/stages/ship.sh"

main() {
  # shellcheck source=/dev/null
  . "$WORK/out/env/toolchain.sh"
  [ "$BUNDLE" != auto ] || unpack_board "$WORK/out/preflight"
  tree=$ROOT/.envgen/$ARTIFACT
  ship_files "$tree"
  for programs in $SMOKE_PROGRAMS; do merge "$programs" "$tree"; done
  make_runnable "$tree"
  install -D "$SCRIPTS/stages/selftest.sh" "$tree/bin/selftest"
  install -D -m 644 "$SCRIPTS/smoke-cases.sh" "$tree/share/envgen/smoke-cases.sh"

  tar -C "$ROOT/.envgen" -cf archive.tar --format=gnu --sort=name --mtime="@$SOURCE_DATE_EPOCH" \
    --owner=0 --group=0 --numeric-owner --mode='a-s,u=rwX,go=rX' --hard-dereference -- "$ARTIFACT"
  gzip -n <archive.tar >"$OUT/$ARTIFACT.tar.gz"
  cd "$OUT" || exit
  sha256sum -- "$ARTIFACT.tar.gz" | tee -- "$ARTIFACT.tar.gz.sha256"
}
