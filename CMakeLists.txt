cmake_minimum_required(VERSION 3.21)

# The header holds the one version, which pyproject.toml reads too.
file(STRINGS kernels/include/gridpath.h gridpath_version REGEX "^#define GRIDPATH_VERSION ")
string(REGEX MATCH "[0-9.]+" gridpath_version "${gridpath_version}")
project(gridpath VERSION ${gridpath_version} LANGUAGES C
  DESCRIPTION "Exact best paths through grids, and a harness to check and time them")

option(GRIDPATH_TOOLS "Build the gridpath command as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(GRIDPATH_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(GRIDPATH_FUZZER "Build the helper for `gridpath fuzz`, if clang is installed" ON)
option(GRIDPATH_TESTS "Build the tests" OFF)
option(GRIDPATH_FUZZ_OURSELVES
  "Build the reader's fuzzer too, and optimise our sweeps for long fuzzing" ${GRIDPATH_TESTS})
option(GRIDPATH_STRICT "Make warnings, and any part that is left out, errors" OFF)
set(GRIDPATH_ONLY "" CACHE STRING "Build one part alone: worker, or fuzz-targets")

include(GNUInstallDirs)
include(cmake/flags.cmake)
add_subdirectory(kernels)

if(GRIDPATH_TOOLS)
  include(cmake/tools.cmake)
  add_subdirectory(reference)
  add_subdirectory(support)
  add_subdirectory(inputs)
  add_subdirectory(harness)
  if(GRIDPATH_ONLY STREQUAL "fuzz-targets")
    add_subdirectory(fuzz/targets)
  elseif(NOT GRIDPATH_ONLY)
    add_subdirectory(search)
    add_subdirectory(fuzz)
    add_subdirectory(bench)
    add_subdirectory(cli)
    add_subdirectory(python)
    gridpath_optimise_lightly(gridpath gridpath_compiling gridpath_programs gridpath_hosts
      gridpath_subjects gridpath_search gridpath_fuzz gridpath_bench)
  endif()
  if(GRIDPATH_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
elseif(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(python)
endif()

if(GRIDPATH_INSTALL AND NOT GRIDPATH_ONLY)
  include(cmake/install.cmake)
endif()
