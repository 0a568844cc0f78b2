# With OBJCLAYOUT_PCH, the headers in cmake/pch are compiled once for all
# targets. Reading them is more than half of the work on a typical file.

# objclayout_precompile(TARGET llvm|clang|test)
function(objclayout_precompile target kind)
  if(NOT OBJCLAYOUT_PCH)
    return()
  endif()
  # Made on first use, so that it has the flags of the folder that uses it.
  set(holder objclayout_pch_${kind})
  if(NOT TARGET ${holder})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/CMakeFiles/Empty.cpp CONTENT "")
    add_library(${holder} STATIC EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/CMakeFiles/Empty.cpp)
    target_link_libraries(${holder} PRIVATE objclayout_settings $<$<STREQUAL:${kind},test>:GTest::gmock>)
    target_precompile_headers(${holder} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/${kind}.h)
  endif()
  target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()
