# One archive, where upstream's files make thirty.
cmake_minimum_required(VERSION 3.10)
project(ruy CXX)
set(CMAKE_CXX_STANDARD 14)

file(GLOB sources RELATIVE "${PROJECT_SOURCE_DIR}" ruy/*.cc)
list(FILTER sources EXCLUDE REGEX "test|benchmark|pmu")
add_library(ruy STATIC ${sources})
target_include_directories(ruy PRIVATE . "$ENV{DEPS}/include")
target_compile_definitions(ruy PRIVATE RUY_HAVE_CPUINFO)
target_compile_options(ruy PRIVATE -ffunction-sections -fdata-sections)

install(TARGETS ruy DESTINATION lib)
install(FILES "$ENV{DEPS}/lib/libcpuinfo.a" DESTINATION lib)
install(DIRECTORY ruy DESTINATION include FILES_MATCHING PATTERN *.h)
