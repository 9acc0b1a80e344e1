# For a step that runs the Python wheels of the step WHEELS on the local files INPUTS. The wheels can
# be far larger than anything else here, so no layer keeps them unpacked.

# Scripts see the files as they are now, and not as an engine's copy.
fingerprint() {
  # shellcheck disable=SC2086 # INPUTS is a list of plain paths.
  find -L /dev/null $INPUTS -type f -exec sha256sum {} + | sort
}

still_valid() {
  fingerprint | cmp -s - "$WORK/done/$STEP.inputs"
}

note_inputs() {
  for input in $INPUTS; do
    [ -e "$input" ] || fail "nothing is mounted at $input; use the docker run line that envgen scripts prints"
  done
  fingerprint >"$WORK/done/$STEP.inputs"
}

# unpack_wheels FOLDER: puts its wheels in ./wheels, for with_wheels.
unpack_wheels() {
  case $(python3 --version) in
    'Python 3.13.'*) ;;
    *) fail "'models', 'trim', wheels and a model without 'expected' take the Python 3.13 of Debian 13, and the base has $(python3 --version)" ;;
  esac
  mkdir wheels
  unpacked_wheels=$PWD/wheels
  for wheel in "$1"/*.whl; do
    bsdtar -xf "$wheel" -C wheels --no-same-owner --exclude tensorflow/include \
      -s ',^[^/]*\.data/p[a-z]*lib/,,'
  done
}

# with_wheels COMMAND...: runs a Python with them, so that results depend little on the processor:
# with one thread, without oneDNN, and without the variants of glibc's and ruy's code for newer CPUs.
with_wheels() {
  PYTHONPATH="$unpacked_wheels:${SCRIPTS-}/formats" PYTHONWARNINGS=ignore TF_CPP_MIN_LOG_LEVEL=3 \
    TF_NUM_INTEROP_THREADS=1 TF_NUM_INTRAOP_THREADS=1 OPENBLAS_NUM_THREADS=1 \
    TF_ENABLE_ONEDNN_OPTS=0 TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL=false \
    GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4 RUY_PATHS=1 "$@"
}

# emulated_python ARGUMENT...: a runtime picks its kernels by the CPU, and each rounds in its own way.
# So what is shipped comes from a CPU that the step QEMU emulates, which is the same on every host.
emulated_python() {
  case $(uname -m) in x86_64) cpu=SandyBridge,check=off ;; *) cpu=cortex-a72 ;; esac
  with_wheels "$WORK/out/$QEMU/qemu" -cpu "$cpu" /usr/bin/python3 "$@"
}
