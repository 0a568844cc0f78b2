# What `cmake --install` and CPack deliver.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(share ${PROJECT_SOURCE_DIR}/tool/share)

# Strip even without --strip; the symbols stay in the build folder's copy.
install(CODE "set(CMAKE_INSTALL_DO_STRIP TRUE)")
install(TARGETS objc-layout)

install(FILES ${share}/objc-layout.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${share}/completions/objc-layout.bash RENAME objc-layout
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${share}/completions/objc-layout.zsh RENAME _objc-layout
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${share}/completions/objc-layout.fish
  DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES ${share}/xcode-build-phase.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/objc-layout)

set(package ${CMAKE_INSTALL_DATADIR}/cmake/ObjCLayout)
configure_package_config_file(${share}/ObjCLayoutConfig.cmake.in package/ObjCLayoutConfig.cmake
  INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(package/ObjCLayoutConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})

# Installs the first of the given files that exists as licenses/NAME.txt.
function(install_license name)
  foreach(file IN LISTS ARGN)
    if(EXISTS ${file})
      file(REAL_PATH ${file} file)
      install(FILES ${file} RENAME ${name}.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
      return()
    endif()
  endforeach()
  install(CODE "message(WARNING \"No licence text found for ${name}; add it before you redistribute\")")
endfunction()

install(FILES ${share}/NOTICES.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
install_license(LLVM ${LLVM_INSTALL_PREFIX}/LICENSE.TXT
  /usr/share/doc/llvm-${LLVM_VERSION_MAJOR}-dev/copyright)
install_license(zstd /usr/share/doc/libzstd-dev/copyright
  /opt/homebrew/opt/zstd/LICENSE /usr/local/opt/zstd/LICENSE)
if(NOT APPLE)
  # Debian's notice for LLVM only refers to the Apache licence.
  install_license(Apache-2.0 /usr/share/common-licenses/Apache-2.0 ${LLVM_INSTALL_PREFIX}/LICENSE.TXT)
  install_license(zlib /usr/share/doc/zlib1g-dev/copyright /usr/share/licenses/zlib/LICENSE)
  install_license(Expat /usr/share/doc/libexpat1-dev/copyright /usr/share/licenses/expat/COPYING)
  install_license(GCC /usr/share/doc/libstdc++6/copyright /usr/share/licenses/libgcc/COPYING.RUNTIME)
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
  # Debian's zsh looks in site-functions only under /usr/local.
  install(FILES ${share}/completions/objc-layout.zsh RENAME _objc-layout
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()
set(CPACK_PACKAGE_FILE_NAME
  ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "Objclayout maintainers <maintainers@users.noreply.objclayout.example>"
  CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_DESCRIPTION "Reports the instance sizes and the allocation of each class in \
Objective-C\nsources and Mach-O files, explains them, and checks them in CI.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
