# The board's toolchain, for a user's own build folder.
include("${CMAKE_CURRENT_LIST_DIR}/../env/toolchain.cmake")
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/bin/emulate")
  set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/bin/emulate")
endif()

# These go into compile_commands.json. A C file must not see the C++ library's headers.
file(GLOB CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES "$ENV{SHIPPED}/system/*")
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES "")
foreach(folder IN LISTS CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES)
  if(NOT EXISTS "${folder}/cstdio")
    list(APPEND CMAKE_C_STANDARD_INCLUDE_DIRECTORIES "${folder}")
  endif()
endforeach()
