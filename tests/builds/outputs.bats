#!/usr/bin/env bats
# The tarball as Debian packages and as an image. tests/full/devices.bats installs one on a board.
# shellcheck disable=SC2154,SC2016 # bats sets output; the build expands its variables.
load ../common

setup_file() {
  needs_docker
  provide_base
  cd "$BATS_FILE_TMPDIR" && cp -R "$FIXTURES"/{calculator.yaml,recipes} .
  # Its program also needs a library that no board has.
  cat >>recipes/calculator/build.sh <<'END'
"$CC" -shared -xc /dev/null -o "$BUILD/libvendor.so"
echo 'int main(void) {}' | "$CC" -xc - -L"$BUILD" -Wl,--no-as-needed -lvendor -lresolv -o "$PREFIX/bin/on-gpu"
END
  echo 'install -D "$RECIPE/main.cpp" "$PREFIX/include/calculator.h"' >>recipes/calculator/build.sh
  printf '%s\n' 'extends: calculator.yaml' 'outputs: [deb, oci]' 'audit: {waive: {check: needed, file: on-gpu, reason: test}}' \
    "package: {version: 1.2-3, summary: adds \"numbers\" \$(up)}" >envgen-test.yaml
  openssl genpkey -algorithm ed25519 -out key.pem
  openssl pkey -in key.pem -pubout -out key.pub
  envgen build envgen-test.yaml --sign key.pem
}

setup() {
  cd "$BATS_TEST_TMPDIR" && cp -R "$BATS_FILE_TMPDIR"/{*.yaml,key.pub,recipes,dist} .
}

clean_up() {
  docker rmi localhost/envgen-test:1.2-3 >/dev/null 2>&1 || true
}

files_of() {
  dpkg-deb --fsys-tarfile "$1" | tar -t | grep -v -e /$ -e /share/
}

# in_image ARGUMENT...: runs docker there, with QEMU and a shell of this machine's beside the image.
in_image() {
  local qemu
  qemu=$(realpath "$(command -v qemu-aarch64-static)")
  apt-get download -qq busybox-static && dpkg-deb -x busybox-static_*.deb shell
  docker load --input dist/envgen-test.oci.tar
  docker run --rm --network none --platform linux/arm64 -v "$qemu:/qemu:ro" \
    -v "$(find "$PWD/shell" -type f -name busybox -path '*/bin/*'):/bin/sh:ro" localhost/envgen-test:1.2-3 "$@"
}

board_layer() {
  tar -xOf dist/envgen-test.oci.tar "$(tar -xOf dist/envgen-test.oci.tar manifest.json | jq -r '.[0].Layers[0]')" |
    tar -tz | grep -v /$ | sed 's,.*/\(.*\)/copyright,\1,; s,.*/,,' | xargs
}

@test "the .deb depends on what the board's loader takes, and has headers and symbols apart" {
  same "$(dpkg-deb --show --showformat '${Architecture} ${Version}: ${Depends}: ${binary:Synopsis}' dist/envgen-test.deb)" \
    'arm64 1.2-3: libc6 (>= 2.38), libgcc-s1 (>= 4.5): adds "numbers" $(up)'
  contains "$(files_of dist/envgen-test.deb)" ./opt/envgen-test/bin/selftest
  run -1 grep -e include -e debug <(files_of dist/envgen-test.deb)
  same "$(files_of dist/envgen-test.dev.deb)" ./opt/envgen-test/include/calculator.h
  contains "$(files_of dist/envgen-test.debug.deb)" ./usr/lib/debug/.build-id/
  same "$(dpkg-deb --field dist/envgen-test.dev.deb Depends)" 'envgen-test (= 1.2-3)'
}

@test "the image holds only the libraries that are loaded, and passes its self-test" {
  same "$(board_layer)" 'libc.so.6 libgcc_s.so.1 libm.so.6 libresolv.so.2 ld-linux-aarch64.so.1 libc6 libgcc-s1'
  run -0 in_image sh -c 'SELFTEST_EMULATOR=/qemu sh bin/selftest'
  contains "$output" 'calculator/sum: The sum is 42'
  same "$(docker inspect -f '{{.Os}}/{{.Architecture}}/{{.Variant}}' localhost/envgen-test:1.2-3)" linux/arm64/v8
}

@test "verify sees a package that was changed, with its checksum or without" {
  (cd dist && sha256sum --check ./*.sha256)
  run -0 envgen verify dist/envgen-test.tar.gz --key key.pub
  contains "$output" 'its .deb, its .dev.deb, its .debug.deb, its .oci.tar'
  echo more >>dist/envgen-test.deb
  run -1 envgen verify dist/envgen-test.tar.gz
  contains "$output" 'envgen-test.deb has sha256'
  (cd dist && sha256sum envgen-test.deb >envgen-test.deb.sha256)
  run -1 envgen verify dist/envgen-test.tar.gz --key key.pub
  contains "$output" 'envgen-test.deb: its sha256 is'
}

# bats test_tags=long
@test "lintian's only error is the place under /opt" {
  same "$(lintian --allow-root dist/*.deb | awk '$1 == "E:" { print $3 }' | sort -u)" dir-or-file-in-opt
}

# bats test_tags=long
@test "buildah reads the archive as an OCI image" {
  buildah info >/dev/null 2>&1 || skip 'no buildah'
  image=$(buildah pull --quiet --arch arm64 oci-archive:dist/envgen-test.oci.tar)
  same "$(buildah inspect --type image "$image" | jq -r .OCIv1.config.WorkingDir)" /opt/envgen-test
  buildah rmi "$image"
}

# bats test_tags=long
@test "a cold build gives the same bytes for each output" {
  cp dist/envgen-test.oci.tar .
  echo more >>dist/envgen-test.oci.tar
  run -1 envgen reproduce dist/envgen-test.tar.gz
  contains "$output" 'the tarball is the same, but reproduced/envgen-test.oci.tar differs'
  mv envgen-test.oci.tar dist
  for ending in deb dev.deb debug.deb oci.tar; do cmp {dist,reproduced}/envgen-test.$ending; done
}

# bats test_tags=long
@test "firmware's own database gives the names, and firmware that is not to be handed on stays out" {
  envgen sysroot cortex-a53 -o board
  rm -r board/usr/{include,share}
  mkdir -p board/var/lib/dpkg/info
  printf '%s\n' 'Package: glibc' 'Architecture: armv8a' 'Version: 2.41+git0-r0' >board/var/lib/dpkg/status
  printf '/lib/aarch64-linux-gnu/%s\n' libc.so.6 libm.so.6 >board/var/lib/dpkg/info/glibc.list
  run -0 envgen build envgen-test.yaml --set 'board.rootfs={path: board, redistribute: false}'
  same "$(dpkg-deb --show --showformat '${Architecture}: ${Depends}' dist/envgen-test.deb)" 'armv8a: glibc (>= 2.41+git0-r0)'
  empty "$(board_layer)"
}

# bats test_tags=long
@test "with a private loader or static programs, nothing of the board's is needed" {
  envgen build envgen-test.yaml --set bundle=all
  empty "$(dpkg-deb --field dist/envgen-test.deb Depends)$(board_layer)"
  run -0 in_image /qemu libexec/calculator 40 2
  contains "$output" 'sum is 42'
  envgen build envgen-test.yaml --set link=static --set bundle=auto --set 'stack={calculator: null, layered: {}}'
  empty "$(dpkg-deb --field dist/envgen-test.deb Depends)$(board_layer)"
}
