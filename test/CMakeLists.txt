find_package(GTest REQUIRED)

# Tests spend their time in the libraries and the program, and compile much
# faster unoptimised.
add_compile_options(-O0)

objclayout_sources(sources support)
add_library(objclayout_testing STATIC ${sources})
target_include_directories(objclayout_testing PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(objclayout_testing PUBLIC objclayout_support GTest::gmock_main)
objclayout_precompile(objclayout_testing test)

# Homebrew keeps lld apart from the rest of LLVM.
find_program(LD64_LLD ld64.lld REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR} /opt/homebrew/opt/lld@22/bin /usr/local/opt/lld@22/bin)
find_program(YAML2OBJ yaml2obj REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm)
set_property(SOURCE support/Workspace.cpp PROPERTY COMPILE_DEFINITIONS
  PROGRAM_PATH="$<TARGET_FILE:objc-layout>" PROJECT_ROOT="${PROJECT_SOURCE_DIR}"
  LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}" LD64_LLD="${LD64_LLD}" YAML2OBJ="${YAML2OBJ}"
  PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}")

function(objclayout_tests name folder)
  objclayout_sources(sources ${folder})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE objclayout_testing ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  objclayout_precompile(${name} test)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

# unit/LIBRARY calls one library; cli/AREA runs the real program.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/* cli/*)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "-" name ${folder})
  if(folder MATCHES "^unit/(.*)")
    objclayout_tests(${name} ${folder} objclayout_${CMAKE_MATCH_1})
  else()
    objclayout_tests(${name} ${folder})
    add_dependencies(${name} objc-layout)
  endif()
endforeach()

# The program that users get is built apart, and judged by the same tests.
if(OBJCLAYOUT_OPTIMISED_PROGRAM)
  foreach(name cli-conformance cli-docs cli-install)
    add_test(NAME optimised-${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(optimised-${name} PROPERTIES
      ENVIRONMENT OBJC_LAYOUT_TESTED_PROGRAM=${OBJCLAYOUT_OPTIMISED_PROGRAM})
  endforeach()
endif()

add_executable(benchmark benchmark/Benchmark.cpp)
target_link_libraries(benchmark PRIVATE objclayout_testing)
set_target_properties(benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/benchmark)
add_dependencies(benchmark objc-layout)

add_subdirectory(fuzz)
