cmake_minimum_required(VERSION 3.25)
project(objc-layout VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "What +alloc costs, for every Objective-C class")

option(OBJCLAYOUT_TESTS "Build the tests" ON)
option(OBJCLAYOUT_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(StaticClang)
include(Targets)
include(Fuzz)

add_subdirectory(lib)
add_subdirectory(tool)
include(Install)
if(OBJCLAYOUT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
