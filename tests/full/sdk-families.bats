#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016,SC2030,SC2031 # bats sets stderr, and runs tests in subshells.
load ../common
load ../sdk

# As Yocto's: CC has the flags, and the paths are those of the folder $1.
write_yocto_setup() {
  mkdir -p toolchain/sysroots/unknown-linux/bin
  cat >"toolchain/environment-setup-$2" <<END
if [ -n "\$LD_LIBRARY_PATH" ]; then echo 'Your environment is misconfigured'; return 1; fi
export SDKTARGETSYSROOT=$1/sysroots/unknown-linux-gnueabi
export PATH=$1/$TOOLS:\$PATH
export CC="arm-unknown-linux-gnueabi-gcc -mcpu=cortex-a15 -D_FILE_OFFSET_BITS=64 --sysroot=\$SDKTARGETSYSROOT"
END
  echo "toolchain: {library-path: [$LIBRARIES], link-flags: [-pthread]}" | cat - <(echo 'extends: p.yaml') >yocto.yaml
}

@test "a Yocto SDK works away from where it was installed, and its CC keeps its flags" {
  cp -a "$SDK" toolchain
  write_yocto_setup /opt/poky/4.0 armv7
  echo 'static_assert(sizeof(off_t) == 8, "the flag in CC was lost");' >>recipes/calculator/main.cpp
  sed -i '1i #include <sys/types.h>' recipes/calculator/main.cpp
  run -0 scripts_in "$IMAGE" smoke yocto.yaml
  contains "$output" '1 passed, 0 failed'

  write_yocto_setup /opt/poky/4.0 other
  run -1 scripts_in "$IMAGE" env yocto.yaml
  contains "$output" 'set toolchain.setup to one of:
  environment-setup-armv7
  environment-setup-other'
}

@test "a Yocto installer is downloaded, checked and run" {
  cp -a "$SDK" toolchain
  write_yocto_setup @HOME@ armv7
  mkdir inputs
  {
    echo '#!/bin/sh'
    echo '[ -n "$ENVCLEANED" ] || exec env ENVCLEANED=1 "$0" "$@"'
    echo '[ "$1 $2" = "-y -d" ] && mkdir -p "$3" && tail -n +5 "$0" | tar -x -C "$3" || exit'
    echo 'exec sed -i "s,@HOME@,$3," "$3"/environment-setup-*'
    tar -C toolchain -c .
  } >inputs/installer.sh
  rm -rf toolchain
  export BEFORE='python3 -m http.server -b 127.0.0.1 -d /inputs 8000 &'
  run -0 scripts_in "$IMAGE" env yocto.yaml --set toolchain.url=http://127.0.0.1:8000/installer.sh \
    --set "toolchain.sha256=$(sha256sum <inputs/installer.sh | cut -c1-64)"
  contains "$output" 'sysroot: /work/out/sdk/sdk/sysroots/unknown-linux-gnueabi'
}

# A script around the compiler that gives it its sysroot, as Buildroot's and OpenWrt's do.
write_wrapped_sdk() {
  mkdir -p "toolchain/$1/bin"
  cp -a "$SDK" toolchain/.real
  mv "toolchain/.real/$TOOLS" "toolchain/.real/$TOOLS.real"
  for tool in gcc g++ ar objcopy ranlib readelf strip; do
    case $tool in g*) flag=--sysroot=/toolchain/.real/sysroots/unknown-linux-gnueabi ;; *) flag= ;; esac
    printf '%s\n' '#!/bin/sh' "$2" "export LD_LIBRARY_PATH=/toolchain/.real/$LIBRARIES" \
      "exec /toolchain/.real/$TOOLS.real/arm-unknown-linux-gnueabi-$tool $flag \"\$@\"" \
      >"toolchain/$1/bin/arm-vendor-linux-gnueabi-$tool"
    chmod +x "toolchain/$1/bin/arm-vendor-linux-gnueabi-$tool"
    ln -s "arm-vendor-linux-gnueabi-$tool" "toolchain/$1/bin/arm-linux-$tool"
  done
  mv "toolchain/.real/$TOOLS.real/arm-unknown-linux-gnueabi-gcc" "toolchain/.real/$TOOLS.real/cc"
  sed -i 's,arm-unknown-linux-gnueabi-gcc,cc,' "toolchain/$1/bin/arm-vendor-linux-gnueabi-gcc"
}

@test "a Buildroot SDK is relocated, and OpenWrt's compiler gets STAGING_DIR" {
  write_wrapped_sdk . 'test -f /toolchain/relocated || exit'
  echo 'touch relocated' >toolchain/relocate-sdk.sh
  run -0 scripts_in "$IMAGE" preflight p.yaml
  contains "$output" '2 of a thread and an exception worked'

  rm -rf toolchain
  write_wrapped_sdk staging_dir/toolchain-arm '[ "$STAGING_DIR" = /toolchain/staging_dir ] || exit'
  run -0 scripts_in "$IMAGE" env p.yaml
}

@test "absolute links in an SDK's sysroot are repaired in a copy, and a profile's CPU flags win" {
  cp -a "$SDK" toolchain
  link=toolchain/sysroots/unknown-linux-gnueabi/usr/lib/libm.so
  ln -sf /lib/libm.so.6 "$link"
  echo '#ifdef __thumb__
#error -marm was lost
#endif
#include <cmath>
double (*volatile used)(double) = exp;' >>recipes/calculator/main.cpp
  scripts_in "$IMAGE" calculator p.yaml --set toolchain.flags=-marm
  contains "$(readelf -d "$WORK/out/calculator/bin/calculator")" libm.so.6
  same "$(readlink "$link")" /lib/libm.so.6
}

@test "envgen build notices an edit inside the SDK that keeps its size and date" {
  cp -a "$SDK" toolchain
  header=toolchain/sysroots/unknown-linux-gnueabi/usr/include/stdio.h
  refused "unknown engine" build p.yaml --engine none # It has hashed the SDK by then.
  touch -r "$header" date
  sed '1s,^/\* Def,#error ,' "$header" >edited
  cat edited >"$header"
  touch -r date "$header"
  run -1 envgen build p.yaml
  contains "$output" 'the step env failed'
  contains "$output" '#error'
}

@test "a profile's flags and variables reach the compiler as text, and it can add i386 packages" {
  cp -a "$SDK" toolchain
  text='it'\''s $(id) `id` \ "板子" #'
  jq -n --arg text "$text" '{extends: "p.yaml", toolchain: {packages: ["zlib1g:i386"],
    flags: ["-DTEXT=\($text)"], environment: {CPATH: "@SDK@/docs 文档"}}}' >more.yaml
  scripts_in "$IMAGE" env more.yaml
  contains "$(cat "$WORK/out/toolchain/versions")" zlib1g:i386
  docker run --rm -v "$WORK:/work" -v "$PWD/toolchain:/toolchain" "$IMAGE" sh -c \
    '. /work/out/env/toolchain.sh; echo "#include <read me 说明.txt>" | $CC -E -dM -xc -' >said 2>&1 || true
  contains "$(cat said)" '#define TEXT it'
  contains "$(cat said)" '$(id) `id` \ "板子" #'
  run -1 grep 'No such file' said
}
