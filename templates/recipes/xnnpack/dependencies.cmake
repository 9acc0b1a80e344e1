# XNNPACK builds its own cpuinfo unless there is such a target. CMake reads this after project().
add_library(cpuinfo STATIC IMPORTED)
set_target_properties(cpuinfo PROPERTIES
  IMPORTED_LOCATION "$ENV{DEPS}/lib/libcpuinfo.a"
  INTERFACE_INCLUDE_DIRECTORIES "$ENV{DEPS}/include")
