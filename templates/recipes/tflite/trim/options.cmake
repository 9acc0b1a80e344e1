include("${CMAKE_CURRENT_LIST_DIR}/../dependencies.cmake")
set_property(TARGET flatbuffers::flatbuffers PROPERTY INTERFACE_LINK_LIBRARIES "")

# What computes is optimised as in the full library, and the rest for size.
function(optimise_for_size)
  get_target_property(sources tensorflow-lite SOURCES)
  list(FILTER sources EXCLUDE REGEX "/lite/kernels/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Os)
endfunction()
cmake_language(DEFER CALL optimise_for_size)
