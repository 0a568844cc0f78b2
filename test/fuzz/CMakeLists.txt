# Each NameFuzzer.cpp is a target of that name. An ordinary build only compiles
# them, which keeps them current and lets the linter see them.

file(GLOB sources CONFIGURE_DEPENDS *Fuzzer.cpp)
if(NOT OBJCLAYOUT_FUZZ AND NOT OBJCLAYOUT_FUZZ_BRIEFLY)
  add_library(objclayout_fuzzers OBJECT ${sources})
  target_link_libraries(objclayout_fuzzers PRIVATE objclayout_settings)
  return()
endif()

# The inputs that a fuzzer starts from are in seeds/NAME, unless named here.
set(cases ${PROJECT_SOURCE_DIR}/test/cases)
set(Database_seeds ${cases}/databases)
set(Heap_seeds ${cases}/formats)
set(MachO_seeds ${CMAKE_CURRENT_BINARY_DIR}/objects)
file(MAKE_DIRECTORY ${MachO_seeds})
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang -c -w -target arm64-apple-ios15.0 -fobjc-arc
          ${cases}/conformance/04-all-sections/main.m -o ${MachO_seeds}/sections.o)

foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  string(REPLACE Fuzzer "" name ${target})
  add_executable(${target} ${source})
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  # It links the libraries whose headers it includes.
  file(STRINGS ${source} includes REGEX "^#include \"[a-z]+/")
  list(TRANSFORM includes REPLACE "^#include \"([a-z]+)/.*" "objclayout_\\1")
  foreach(library IN LISTS includes)
    if(TARGET ${library})
      target_link_libraries(${target} PRIVATE ${library})
    endif()
  endforeach()

  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    set(${name}_seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
  # libFuzzer adds what it finds to the first folder.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_test(NAME fuzz-${name} COMMAND ${target} -seed=1 -runs=2000 -keep_seed=1 -verbosity=0
    ${CMAKE_CURRENT_BINARY_DIR}/${name} ${${name}_seeds})
endforeach()
