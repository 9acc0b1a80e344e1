# shellcheck shell=sh
# Laid out as in TensorFlow's tree, where consumers look for the schema and its version.
for file in lite/schema/schema.fbs lite/version.h core/public/version.h; do
  install -D -m 644 "tensorflow/$file" "$PREFIX/include/tensorflow/$file"
done
cd "$PREFIX/include/tensorflow/lite/schema" || exit
flatc --cpp --gen-object-api --reflect-types --reflect-names schema.fbs
