# Puts the built-in SDK's files into a library, uncompressed and behind a sorted
# index, in the form that lib/sdk/Embedded.cpp reads.

# Adds FOLDER's files, except those that match EXCLUDE, to `entries` as
# "KEY NAME|PATH", and lists them in `last_files`.
function(embed_folder prefix folder exclude)
  if(NOT IS_DIRECTORY ${folder})
    message(FATAL_ERROR "${folder} is missing; on Debian, install clang-22 and libc++-22-dev")
  endif()
  file(GLOB_RECURSE files RELATIVE ${folder} ${ARGN} ${folder}/*)
  list(FILTER files EXCLUDE REGEX "(^|/)\\.|${exclude}")
  foreach(file IN LISTS files)
    string(TOLOWER "${prefix}/${file}" key)
    list(APPEND entries "${key} ${prefix}/${file}|${folder}/${file}")
  endforeach()
  set(entries ${entries} PARENT_SCOPE)
  set(last_files ${files} PARENT_SCOPE)
endfunction()

# Adds the indexes of the HEADERS of libc++ in FOLDER to `entries`.
function(embed_libcxx_index folder headers)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/libcxx-index)
  list(JOIN headers "\n" lines)
  file(CONFIGURE OUTPUT ${output}/headers.txt CONTENT "${lines}\n")
  list(TRANSFORM headers PREPEND ${folder}/)
  # As in lib/libcxx/Index.h.
  foreach(version 11 14 17 20 23 26)
    list(APPEND indexes ${output}/${version})
    list(APPEND entries "libcxx/${version} libcxx/${version}|${output}/${version}")
  endforeach()
  add_custom_command(OUTPUT ${indexes}
    COMMAND indexer ${folder} ${output}/headers.txt ${output}
    DEPENDS indexer ${headers} ${output}/headers.txt VERBATIM)
  set(entries ${entries} PARENT_SCOPE)
endfunction()

function(objclayout_embed_sdk target)
  set(contents ${PROJECT_SOURCE_DIR}/lib/sdk/contents)
  set(foreign "cuda|hip|opencl|spirv|gpu|nvptx|riscv|andes|sifive|hexagon|altivec|_wrappers/|^(orc|xray|zos)")
  set(entries)
  embed_folder(tables ${contents} "^(include|modules)/" CONFIGURE_DEPENDS)
  embed_folder(modules/__modules ${contents}/modules "~$" CONFIGURE_DEPENDS)
  embed_folder(sdk/usr/include ${contents}/include "~$" CONFIGURE_DEPENDS)
  set(libcxx ${LLVM_INSTALL_PREFIX}/include/c++/v1)
  embed_folder(sdk/usr/include/c++/v1 ${libcxx} "^__cxx03/|^__config_site$|\\.(imp|modulemap)$")
  embed_libcxx_index(${libcxx} "${last_files}")
  embed_folder(clang/include ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
    "${foreign}|^arm_(mve|cde)|^(vec|vel|lasx|lsx)intrin|modulemap$")
  list(SORT entries)

  if(APPLE)
    set(section "__TEXT,__const")
    set(local Lembedded)
  else()
    set(section .rodata)
    set(local .Lembedded)
  endif()
  set(base objclayout_embedded)
  set(count 0)
  foreach(entry IN LISTS entries)
    string(REGEX MATCH "^[^ ]+ ([^|]+)\\|(.+)$" matched "${entry}")
    set(label ${local}${count})
    string(APPEND index ".long ${label}n-${base}, ${label}t-${base}, ${label}e-${base}\n")
    string(APPEND names "${label}n: .asciz \"${CMAKE_MATCH_1}\"\n")
    string(APPEND texts "${label}t: .incbin \"${CMAKE_MATCH_2}\"\n${label}e: .byte 0\n")
    list(APPEND paths ${CMAKE_MATCH_2})
    math(EXPR count "${count} + 1")
  endforeach()

  # Assembled from C++, so that the project needs no assembler of its own.
  set(source ${CMAKE_CURRENT_BINARY_DIR}/EmbeddedFiles.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
asm(R"(
.pushsection @section@
.p2align 2
.globl @base@
@base@: .long @count@
@index@@names@@texts@.popsection
)");
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
