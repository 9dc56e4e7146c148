# The library's install rules, and the Debian package. Each program is installed by the
# CMakeLists.txt that builds it.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridpath)

install(TARGETS gridpath_static gridpath_shared EXPORT gridpath)
install(FILES kernels/include/gridpath.h kernels/include/gridpath_kernel.h TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(EXPORT gridpath NAMESPACE gridpath:: FILE gridpathTargets.cmake DESTINATION ${package_dir})
file(RELATIVE_PATH package_to_bin
  ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/gridpath ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(cmake/gridpathConfig.cmake.in package/gridpathConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/gridpathConfig.cmake cmake/add_test.cmake
  DESTINATION ${package_dir})
write_basic_package_version_file(gridpathConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gridpathConfigVersion.cmake DESTINATION ${package_dir})

# Relative to the .pc file, so that `cmake --install --prefix` needs no new configure.
file(RELATIVE_PATH pc_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gridpath.pc.in gridpath.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gridpath.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL AND GRIDPATH_TOOLS)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs examples TYPE DOC)

  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The gridpath maintainers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, g++, libc6-dev, git, gnuplot-nox, hyperfine, valgrind")
  if(GRIDPATH_CLANG_MAJOR)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", clang-${GRIDPATH_CLANG_MAJOR}, "
      "libclang-rt-${GRIDPATH_CLANG_MAJOR}-dev, llvm-${GRIDPATH_CLANG_MAJOR}")
  endif()
  include(CPack)
endif()
