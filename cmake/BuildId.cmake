# A hash of the code that produces facts. The cache keys on it, so that any
# rebuild that could change a result starts afresh, and a reinstall does not.

if(CMAKE_SCRIPT_MODE_FILE)
  file(STRINGS ${LIST} sources)
  foreach(source IN LISTS sources)
    file(SHA1 ${source} digest)
    string(APPEND SALT ${digest})
  endforeach()
  string(SHA1 id "${SALT}")
  file(WRITE ${OUTPUT} "#define OBJCLAYOUT_BUILD_ID \"${id}\"\n")
  return()
endif()

function(objclayout_add_build_id target)
  set(folders support facts files libcxx indexer sdk syntax project frontend cache)
  list(TRANSFORM folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/lib/\\0/*")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
  list(JOIN sources "\n" lines)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/build-id)
  file(CONFIGURE OUTPUT ${folder}/sources.txt CONTENT "${lines}\n")
  add_custom_command(OUTPUT ${folder}/BuildId.inc
    COMMAND ${CMAKE_COMMAND} -DLIST=${folder}/sources.txt -DOUTPUT=${folder}/BuildId.inc
            -DSALT=${PROJECT_VERSION}+${LLVM_PACKAGE_VERSION} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${sources} ${folder}/sources.txt VERBATIM)
  target_sources(${target} PRIVATE ${folder}/BuildId.inc)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
