# Each NameFuzzer.cpp is a target of that name. An ordinary build only compiles
# them, which keeps them current and lets the linter see them.

file(GLOB sources CONFIGURE_DEPENDS *Fuzzer.cpp)
if(NOT OBJCLAYOUT_FUZZ)
  add_library(objclayout_fuzzers OBJECT ${sources})
  target_link_libraries(objclayout_fuzzers PRIVATE objclayout_settings)
  return()
endif()

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  # It links the libraries whose headers it includes.
  file(STRINGS ${source} includes REGEX "^#include \"[a-z]+/")
  list(TRANSFORM includes REPLACE "^#include \"([a-z]+)/.*" "objclayout_\\1")
  foreach(library IN LISTS includes)
    if(TARGET ${library})
      target_link_libraries(${name} PRIVATE ${library})
    endif()
  endforeach()
endforeach()
