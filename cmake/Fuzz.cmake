# With OBJCLAYOUT_FUZZ the libraries are instrumented for libFuzzer and ASan,
# and test/fuzz links its targets. Use a build folder of its own for that.

option(OBJCLAYOUT_FUZZ "Build the fuzzers, with libFuzzer and ASan" OFF)
option(OBJCLAYOUT_FUZZ_BRIEFLY "Run each fuzzer as a test, on libraries that are not instrumented" OFF)

if(OBJCLAYOUT_FUZZ)
  target_compile_options(objclayout_settings INTERFACE
    -fsanitize=fuzzer-no-link,address -gline-tables-only -UNDEBUG)
  target_link_options(objclayout_settings INTERFACE -fsanitize=address)
endif()
