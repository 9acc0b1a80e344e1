#!/bin/sh
# Edits the source beside this script, so that of its kernels only those for float32 and for each
# KIND can be reached: 8-bit, float16 or sparse. The runtime must then
# give XNNPACK nothing that needs the others, since it does not always check for them.
# usage: keep-kernels.sh [KIND...]
set -eu
cd "$(dirname "$0")"
for entry in 8-bit:'q?[su]8_\w*|f32_to_q[su]8_cvt' float16:'\w*f16_\w*' \
  unused:'q[dp]8_\w*|f32_(qc[48]w_gemm|exp|gelu|log|rndz|rsqrt|vcopysign)' sparse:'\w*(spmm|chw)\w*'; do
  case " $* " in *" ${entry%%:*} "*) continue ;; esac
  sed -E -i "s/^const struct .* xnn_init_(${entry#*:})_config\(\) \{$/& return NULL;/" src/configs/*.c
done

# Of the plain loops that stand in for missing kernels, the runtimes use only those that fill the
# tables of 8-bit functions.
sed -i 's/xnn_init_binary_reference_config(.*)/NULL/' src/operators/binary-elementwise-nd.c
case " $* " in
  *' 8-bit '* | *' float16 '*) ;;
  *) sed -i 's/xnn_init_unary_reference_config(.*)/NULL/' src/operators/unary-elementwise-nc.c ;;
esac
