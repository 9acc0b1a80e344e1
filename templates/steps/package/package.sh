# Makes ARTIFACT.tar.gz and ARTIFACT.debug.tar.gz, in which no byte depends on who built them,
# where or when.
include steps/package/describe.sh steps/package/loading.sh lib/ship.sh
include "$SYSTEM"
uses steps/smoke/selftest.sh

# pack PARENT FILE: the folder ARTIFACT in PARENT.
pack() {
  tar -C "$1" -cf archive.tar --format=gnu --sort=name --mtime="@$SOURCE_DATE_EPOCH" \
    --owner=0 --group=0 --numeric-owner --mode='a-s,u=rwX,go=rX' --hard-dereference -- "$ARTIFACT"
  gzip -n <archive.tar >"$2"
}

# outputs/outputs.sh has another.
write_outputs() {
  true
}

main() {
  # shellcheck source=/dev/null
  . "$WORK/out/env/toolchain.sh"
  [ "$BUNDLE" != auto ] || unpack_board "$WORK/out/preflight"
  tree=$ROOT/.envgen/$ARTIFACT
  ship_files "$tree"
  for programs in $SMOKE_PROGRAMS; do copy_matches "$programs" '*' "$tree"; done
  for own in bin/selftest bin/selftest-load share/envgen; do
    [ ! -e "$tree/$own" ] || fail "the stack installs $own, which envgen writes itself; rename it"
  done
  copy_matches env share/licences "$tree"
  prepare_loading "$tree"
  make_runnable "$tree"
  for models in $MODELS; do copy_matches "$models" share "$tree"; done
  install -D "$SCRIPTS/steps/smoke/selftest.sh" "$tree/bin/selftest"
  install -D -m 644 "$SCRIPTS/smoke-cases.sh" "$tree/share/envgen/smoke-cases.sh"
  describe "$tree"
  pack "$ROOT/.envgen" "$OUT/$ARTIFACT.tar.gz"

  find symbols -mindepth 1 -type d -empty -delete
  index_symbols symbols
  mkdir debug
  mv symbols "debug/$ARTIFACT"
  pack debug "$OUT/$ARTIFACT.debug.tar.gz"
  write_outputs

  cd "$OUT" || exit
  sha256sum -- "$ARTIFACT.tar.gz" | tee -- "$ARTIFACT.tar.gz.sha256"
}
