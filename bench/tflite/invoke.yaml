# TF Lite, and the program beside this file.
board: cortex-a53
stack: {tflite: {}}
bundle: auto
projects:
  invoke:
    source: .
    needs: [tflite]
    script: $CC -O2 $CPPFLAGS invoke.c $LDFLAGS -ltensorflow-lite -o invoke
    copy: {bin/invoke: invoke}
