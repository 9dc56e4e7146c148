# Build settings shared by the gridpath command and its helper programs. The build tree is laid out
# like an installed one, so that the command finds its helpers, the header and the library relative
# to itself in both.

find_package(Threads REQUIRED)

foreach(kind BINDIR LIBDIR INCLUDEDIR LIBEXECDIR)
  file(RELATIVE_PATH from_bin_${kind} ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_${kind}})
  cmake_path(SET in_build_${kind} NORMALIZE ${PROJECT_BINARY_DIR}/bin/${from_bin_${kind}})
endforeach()
set(GRIDPATH_HELPERS ${in_build_LIBEXECDIR}/gridpath CACHE INTERNAL "")
configure_file(kernels/include/gridpath.h ${in_build_INCLUDEDIR}/gridpath.h COPYONLY)
configure_file(kernels/include/gridpath_kernel.h ${in_build_INCLUDEDIR}/gridpath_kernel.h COPYONLY)
set_target_properties(gridpath_static gridpath_shared PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${in_build_LIBDIR} LIBRARY_OUTPUT_DIRECTORY ${in_build_LIBDIR})

find_program(GRIDPATH_CLANG clang DOC "The compiler for `gridpath fuzz`")

function(gridpath_helper name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRIDPATH_HELPERS})
  # Hide the library's symbols, so that a loaded kernel file never calls this program's copy.
  target_link_options(${name} PRIVATE LINKER:--exclude-libs=libgridpath.a)
  install(TARGETS ${name} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/gridpath)
endfunction()

# Builds the targets at -O1, which takes two thirds of the time. Do not use it for code with hot
# loops: the grid reader, the patterns, the reference, the workers and the timer.
function(gridpath_optimise_lightly)
  foreach(target ${ARGN})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

function(gridpath_left_out what packages)
  set(text "Left out: ${what}. To have it, install ${packages} and configure again.")
  if(GRIDPATH_STRICT)
    message(FATAL_ERROR "${text}")
  endif()
  message(NOTICE "${text}")
endfunction()

function(gridpath_require_library variable name package)
  find_library(${variable} ${name})
  find_path(${variable}_HEADERS ${name}.h)
  if(NOT ${variable} OR NOT ${variable}_HEADERS)
    message(FATAL_ERROR "The gridpath command needs ${package}: install it, or run scripts/setup. "
      "For the library alone, configure with -DGRIDPATH_TOOLS=OFF.")
  endif()
  add_library(gridpath_${name} INTERFACE)
  target_link_libraries(gridpath_${name} INTERFACE ${${variable}})
  target_include_directories(gridpath_${name} SYSTEM INTERFACE ${${variable}_HEADERS})
endfunction()

# Only the command needs these libraries. A worker process needs just libc, so that it
# cross-compiles and starts quickly.
if(NOT GRIDPATH_ONLY)
  gridpath_require_library(JANSSON jansson libjansson-dev)
  gridpath_require_library(POPT popt libpopt-dev)
endif()

# Makes the library gridpath_NAME from all the C files in and below the folder NAME, except those
# named after EXCEPT. Those after COMMAND_ONLY are left out of a build of the workers alone.
function(gridpath_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 names "" "" "EXCEPT;COMMAND_ONLY")
  set(folder ${CMAKE_CURRENT_SOURCE_DIR})
  if(IS_DIRECTORY ${folder}/${name})
    set(folder ${folder}/${name})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  if(GRIDPATH_ONLY)
    list(APPEND names_EXCEPT ${names_COMMAND_ONLY})
  endif()
  foreach(left_out ${names_EXCEPT})
    list(FILTER sources EXCLUDE REGEX "/${left_out}\\.c$")
  endforeach()
  add_library(gridpath_${name} STATIC ${sources})
  target_include_directories(gridpath_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_definitions(gridpath_${name} PUBLIC _GNU_SOURCE)
  set_target_properties(gridpath_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT GRIDPATH_ONLY)
    target_include_directories(gridpath_${name} SYSTEM PUBLIC ${JANSSON_HEADERS})
  endif()
endfunction()
