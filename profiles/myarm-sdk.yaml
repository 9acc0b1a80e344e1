# myarm, built with its vendor's SDK at /toolchain.
#
# It is checked against the SDK's own sysroot. To check it against the firmware, add
# --set board.rootfs.path=FOLDER-OR-TARBALL
format: 1
extends: myarm
toolchain:
  kind: sdk
  path: /toolchain
  compiler: sysroots/unknown-linux/usr/bin/arm-unknown-linux-gnueabi/arm-unknown-linux-gnueabi-gcc
  sysroot: sysroots/unknown-linux-gnueabi
  library-path: [sysroots/unknown-linux/usr/lib/arm-unknown-linux-gnueabi]
  link-flags: [-pthread, -latomic]
# TF Lite has not been tried with such a toolchain.
stack: {armnn: {delegate: false}}
bundle: auto
