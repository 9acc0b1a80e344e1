#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

@test "a toolchain's keys must suit its kind" {
  refused "a distro toolchain has no 'path'; remove it, or write 'kind: sdk'" check quick --set toolchain.path=.
  refused 'give it just one of: path, url' check quick --set toolchain.kind=sdk
  refused "a download needs its 'sha256'" check myarm-sdk --set toolchain.url=http://localhost/sdk.tar
  refused "$PWD/no sdk: No such file" check myarm-sdk --set 'toolchain.path=no sdk'
  refused 'an item for each word' check quick --set 'toolchain.link-flags=-pthread -latomic'
  refused "the 'setup' file names the compiler" check myarm-sdk --set toolchain.path=. --set toolchain.setup=x
  refused "the board has a 'sysroot' too" check myarm-sdk --set toolchain.path=. --set board.sysroot.path=.
  refused 'with no .. in it' check myarm-sdk --set toolchain.path=. --set toolchain.sysroot=../other
}

@test "a toolchain and a board that cannot go together are refused" {
  refused 'llvm brings no libraries of its own' check myarm --set toolchain.kind=llvm
  refused "'target-packages' need an archive" check myarm --set target-packages=zlib1g-dev
  refused 'the distro toolchain brings no musl' check openblas-myarm --set board.libc=musl
  refused 'armnn needs C++, which the distro toolchain lacks for musl' check quick --set board=cortex-a53-musl
  envgen check openblas-musl
  envgen check quick --set board.libc=musl --set bundle=all
  refused "did you mean 'needed'" check quick --set 'audit.waive={check: neded, reason: why}'
  refused "has no 'reason'" check quick --set 'audit.waive={check: needed}'
  refused 'public key' check quick --set board.rootfs.debian.key=missing.asc
}

@test "a root filesystem from another kind of place replaces the board's own" {
  mkdir firmware
  same "$(shown .profile.board.rootfs quick --set board.rootfs.path=firmware)" "{\"path\":\"$PWD/firmware\"}"
  same "$(HOME=$PWD shown .profile.board.rootfs.path quick --set 'board.rootfs.path=~/firmware')" "$PWD/firmware"

  mkdir -p real/{profiles,files} && ln -s real/profiles link
  echo '{extends: quick, board: {rootfs: {path: ../files}}}' >link/p.yaml
  same "$(shown .profile.board.rootfs.path link/p.yaml)" "$PWD/real/files"
}

@test "local inputs go into a pipe as a build context, and never to a file" {
  mkdir -p '我的 sdk'/{bin,doc}
  touch '我的 sdk'/{bin/cc,doc/manual}
  set -- "$ROOT/profiles/myarm-sdk.yaml" --set 'toolchain.path=我的 sdk' --set toolchain.exclude=doc
  envgen "$@" 2>stderr | tar -x
  contains "$(cat stderr)" "build context (tar) that holds $PWD/我的 sdk"
  same "$(find inputs -type f)" inputs/toolchain/bin/cc
  envgen dockerfile "$@" -o folder
  cmp folder/Dockerfile Dockerfile

  status=0
  envgen "$@" >file 2>stderr || status=$?
  same "$status $(wc -c <file)" '2 0'
  contains "$(cat stderr)" 'envgen dockerfile'
}

@test "audit takes a board or a root filesystem, and not parts of both" {
  refused 'either --board BOARD or --rootfs' audit . --board imx6 --rootfs .
  refused 'change them with --set' audit . --board imx6 --cpu cortex-a7
  refused 'there is no missing to audit' audit missing --board imx6
}

@test "sysroot writes into no folder that holds something" {
  mkdir out && touch out/mine
  refused 'out is not an empty folder' sysroot cortex-a53 -o out
  refused "did you mean 'imx6'" sysroot imx7 -o new
}

@test "a board's own emulator takes the place of Debian's, and is checked like other origins" {
  touch qemu
  same "$(shown '[.steps[].name | select(test("qemu"))]' d1-riscv64)" '["debs-qemu","qemu"]'
  same "$(shown '[.steps[].name | select(test("qemu"))]' d1-riscv64 --set board.emulator.path=qemu)" '["qemu"]'
  refused 'the emulator comes from no one place' check d1-riscv64 --set board.emulator.cpu=c906fdv
  refused "a download needs its 'sha256'" check d1-riscv64 --set board.emulator.url=http://localhost/qemu.tar
  refused 'after -cpu' check d1-riscv64 --set board.emulator.path=qemu --set 'board.emulator.cpu=a; b'
}

@test "a board's operating system decides its toolchain and its keys" {
  same "$(shown .profile.toolchain.kind windows-x86_64)" mingw
  refused 'MSVC runs only on Windows' check windows-x86_64 --set toolchain.kind=msvc
  refused "mingw does not build for the board's Linux" check quick --set toolchain.kind=mingw
  refused "did you mean 'llvm'" check quick --set toolchain.kind=lvm
  refused 'no x86-64 with Android' check android-arm64 --set board.cpu=x86-64
  refused "a board with Windows has no 'rootfs'" check windows-x86_64 --set board.rootfs=toolchain
  refused "remove 'bundle'" check windows-x86_64 --set bundle=all
  refused 'tflite does not support windows' check windows-x86_64 --set 'stack.tflite={}'
  refused 'Android takes a toolchain of yours' check openblas-myarm --set board=android-arm64
  refused 'write arm64-v8a' check android-arm64 --set toolchain.abi=armeabi-v7a
  refused "has no 'api'" check android-arm64 --set toolchain.api=null
  refused 'no hard-float ABI' check android-armv7 --set board.float-abi=hard
  refused "a distro toolchain has no 'api'; remove it, or write 'kind: ndk'" check quick --set toolchain.api=24
}
