# TF Lite, and the program beside this file.
board: cortex-a53
stack: {tflite: {}}
bundle: auto
projects:
  invoke:
    source: .
    needs: [tflite]
    script: $CXX -std=c++17 -O1 $CPPFLAGS invoke.cpp $LDFLAGS -ltensorflow-lite -o invoke
    copy: {bin/invoke: invoke}
