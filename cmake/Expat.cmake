# Defines EXPAT::EXPAT, the reader of Xcode's XML files.

if(APPLE)
  # Every SDK has it. To name one SDK's include folder would put that ahead of
  # libc++'s.
  add_library(EXPAT::EXPAT INTERFACE IMPORTED)
  target_link_libraries(EXPAT::EXPAT INTERFACE expat)
else()
  # Linked statically, as Clang is.
  find_library(EXPAT_LIBRARY NAMES libexpat.a expat)
  find_package(EXPAT REQUIRED)
endif()
