objclayout_sources(sources .)
add_executable(objc-layout ${sources})
target_link_libraries(objc-layout PRIVATE
  objclayout_commands objclayout_fix)
objclayout_precompile(objc-layout llvm)
include(OptionTable)
objclayout_add_option_table(objc-layout)
target_compile_definitions(objc-layout PRIVATE OBJCLAYOUT_VERSION="${PROJECT_VERSION}")

if(NOT APPLE)
  # Without relocations and shared C++ libraries the program starts in 1 ms.
  target_link_options(objc-layout PRIVATE
    -no-pie -static-libstdc++ -static-libgcc -Wl,--gc-sections)
  # Or each forked process would look up the C library's functions again.
  target_link_options(objc-layout PRIVATE -Wl,-z,now)
endif()
