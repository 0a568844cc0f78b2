# Finds LLVM and Clang 22 and makes their targets link statically: loading the
# shared libraries takes longer than a whole cached run.

if(NOT APPLE)
  set(ZLIB_USE_STATIC_LIBS ON)
endif()
find_package(LLVM 22.1 REQUIRED CONFIG
  HINTS /usr/lib/llvm-22 /opt/homebrew/opt/llvm@22 /usr/local/opt/llvm@22
        /opt/homebrew/opt/llvm /usr/local/opt/llvm)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX} NO_DEFAULT_PATH)

llvm_map_components_to_libnames(llvm_components
  support object option frontendopenmp frontenddriver frontendhlsl windowsdriver
  profiledata targetparser mcparser bitstreamreader textapi plugins)

# Packaged Clang archives name the shared LLVM, and LLVMSupport names Z3.
foreach(target IN LISTS CLANG_EXPORTED_TARGETS ITEMS LLVMSupport)
  if(NOT TARGET ${target})
    continue()
  endif()
  get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  if(libraries)
    list(FILTER libraries EXCLUDE REGEX "z3")
    if(LLVM IN_LIST libraries)
      list(REMOVE_ITEM libraries LLVM)
      list(APPEND libraries ${llvm_components})
    endif()
    list(TRANSFORM libraries REPLACE "zstd::libzstd_shared" "zstd::libzstd_static")
    set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
  endif()
endforeach()

# We include neither library's headers. On a Mac, zlib's folder is an SDK's
# usr/include, and libc++ refuses to compile if that is searched first.
foreach(target ZLIB::ZLIB zstd::libzstd_static)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
  endif()
endforeach()
