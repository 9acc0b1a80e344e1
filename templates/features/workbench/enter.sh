#!/bin/sh
# Runs a command with the toolchain and the stack. KIT is a folder of the user's, which gets a copy
# of the stack and of the system's headers, so that an editor finds them where the compiler does.
# usage: enter KIT COMMAND [ARGUMENT...]
set -eu
export WORKBENCH="${0%/*}" SHIPPED="$1" HOME=/tmp
shift

if ! cmp -s "$WORKBENCH/.digest" "$SHIPPED/.digest"; then
  rm -rf "$SHIPPED"
  cp -R "$WORKBENCH/kit" "$SHIPPED"
  echo '*' >"$SHIPPED/.gitignore"
  cp "$WORKBENCH/.digest" "$SHIPPED"
fi

# shellcheck source=/dev/null
. "$WORKBENCH/../env/toolchain.sh"
stack=$WORKBENCH/kit
export PATH="$WORKBENCH/bin:$WORKBENCH/host/bin:$PATH" CMAKE_TOOLCHAIN_FILE="$WORKBENCH/toolchain.cmake" \
  CMAKE_EXPORT_COMPILE_COMMANDS=ON CPPFLAGS="-I$stack/include" LDFLAGS="-L$stack/lib -Wl,-rpath-link,$stack/lib" \
  PKG_CONFIG_LIBDIR="$stack/lib/pkgconfig:$stack/share/pkgconfig:$PKG_CONFIG_LIBDIR"
exec "$@"
