# Turns Options.td into the table that llvm::opt reads, which TARGET can include
# as "Options.inc".

function(objclayout_add_option_table target)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/Options.td)
  add_custom_command(OUTPUT Options.inc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs
            -I ${LLVM_INCLUDE_DIR} ${source} -o Options.inc
    DEPENDS ${source} VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Options.inc)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE LLVMOption)
endfunction()
