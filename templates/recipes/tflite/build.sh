# shellcheck shell=sh
# shellcheck source=templates/recipes/tflite/configure.sh
. "$RECIPE/configure.sh"
tflite_configure
cmake_build tensorflow-lite

# shellcheck source=templates/recipes/tflite/install.sh
. "$RECIPE/install.sh"
