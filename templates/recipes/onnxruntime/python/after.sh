# shellcheck shell=sh
mkdir -p "$BUILD/python-headers"
"$PYTHON" -c 'import numpy, pybind11; print(numpy.get_include()); print(pybind11.get_include())' |
  while IFS= read -r folder; do cp -RL "$folder/." "$BUILD/python-headers"; done
cp -RL "$PYTHON_INCLUDE/." "$BUILD/python-headers"
if [ "$OPTION_TRIM" = true ]; then
  trim_build python_module --always 'onnxruntime/python/*' --outside '_?Py'
else
  cmake_build python_module
fi

package=$BUILD/wheel/onnxruntime about=$BUILD/wheel/onnxruntime-$VERSION.dist-info
install -D -m 644 -t "$package" onnxruntime/__init__.py
install -D -m 644 -t "$package/capi" "$BUILD/onnxruntime_pybind11_state.so" \
  onnxruntime/python/_[_l]*.py onnxruntime/python/onnxruntime_*.py
[ "$OPTION_TRIM" = true ] || cp "$BUILD/libonnxruntime_providers_shared.so" "$package/capi"
echo 'from .onnxruntime_pybind11_state import *' >"$package/capi/_pybind_state.py"
printf '%s\n' "package_name = 'onnxruntime'" "__version__ = '$VERSION'" >"$package/capi/build_and_package_info.py"

mkdir -p "$about"
cp -RT "$PREFIX/share/licences/onnxruntime" "$about/licenses"
find "$BUILD/python/site" -path '*/pybind11-*/LICENSE' -exec cp {} "$about/licenses/pybind11" \;
printf '%s\n' 'Metadata-Version: 2.1' 'Name: onnxruntime' "Version: $VERSION" 'Requires-Dist: numpy' >"$about/METADATA"
tag=cp$(echo "$PYTHON_VERSION" | tr -d .)
printf '%s\n' 'Wheel-Version: 1.0' 'Generator: envgen' 'Root-Is-Purelib: false' \
  "Tag: $tag-$tag-linux_$BOARD_PROCESSOR" >"$about/WHEEL"
python_install "$BUILD/wheel"
install -D -m 644 "$RECIPE/python/load_models.py" "$PREFIX/share/onnxruntime/load_models.py"
