# The settings that all of the project's targets share.

# LLVM's include folder may also hold libc++abi's cxxabi.h, which clashes with
# libstdc++'s, so only the folders that are needed go on the search path.
set(llvm_headers ${PROJECT_BINARY_DIR}/llvm-include)
file(MAKE_DIRECTORY ${llvm_headers})
foreach(folder llvm llvm-c clang clang-c)
  file(CREATE_LINK ${LLVM_INCLUDE_DIR}/${folder} ${llvm_headers}/${folder} SYMBOLIC)
endforeach()

add_library(objclayout_settings INTERFACE)
target_include_directories(objclayout_settings INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(objclayout_settings SYSTEM INTERFACE ${llvm_headers})
target_compile_options(objclayout_settings INTERFACE
  -fno-exceptions -Wall -Wextra -Wno-missing-field-initializers
  # A newer libstdc++ asks for loops to be unrolled that cannot always be.
  -Wno-pass-failed
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  $<$<BOOL:${OBJCLAYOUT_WERROR}>:-Werror>)
target_link_libraries(objclayout_settings INTERFACE LLVMSupport)

# The C++ files under the current source folder, or under its FOLDER.
function(objclayout_sources out folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# objclayout_library(FOLDER [USES folder...] [LINKS library...])
function(objclayout_library folder)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  objclayout_sources(sources ${folder})
  get_filename_component(name ${folder} NAME)
  add_library(objclayout_${name} STATIC ${sources})
  list(TRANSFORM ARG_USES PREPEND objclayout_)
  target_link_libraries(objclayout_${name}
    PUBLIC objclayout_settings ${ARG_USES} ${ARG_LINKS})
  if(ARG_LINKS MATCHES "clang(AST|Sema|Parse|Frontend|Tooling|Driver)")
    objclayout_precompile(objclayout_${name} clang)
  else()
    objclayout_precompile(objclayout_${name} llvm)
  endif()
endfunction()

# The same for a program that the build itself runs. It has its folder's name.
function(objclayout_program folder)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  objclayout_sources(sources ${folder})
  add_executable(${folder} ${sources})
  list(TRANSFORM ARG_USES PREPEND objclayout_)
  target_link_libraries(${folder} PRIVATE objclayout_settings ${ARG_USES} ${ARG_LINKS})
  set_target_properties(${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/programs)
  objclayout_precompile(${folder} llvm)
endfunction()

# Lets the library in FOLDER include its file NAME, as a string literal, from
# "NAME.inc".
function(objclayout_embed_text folder name)
  set(file ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
  target_include_directories(objclayout_${folder} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
