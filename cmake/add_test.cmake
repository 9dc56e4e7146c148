# gridpath_add_test(NAME SOURCES file... [LIBRARIES library...])
#
# Builds the sources into a kernel file, with the project's own compiler and flags, and adds the test
# NAME, which runs `gridpath check` on it. The kernel file's target is NAME_kernels.
function(gridpath_add_test)
  # As in add_test, the word NAME may come before the name.
  cmake_parse_arguments(PARSE_ARGV 0 given "" "NAME" "SOURCES;LIBRARIES")
  set(name ${given_NAME} ${given_UNPARSED_ARGUMENTS})
  list(LENGTH name names)
  if(NOT given_SOURCES OR NOT names EQUAL 1)
    message(FATAL_ERROR "Usage: gridpath_add_test(my_test SOURCES file... [LIBRARIES library...])")
  endif()
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]" _ stem "${name}")
  set(kernels ${stem}_kernels)
  add_library(${kernels} MODULE ${given_SOURCES})
  target_link_libraries(${kernels} PRIVATE ${given_LIBRARIES} gridpath::gridpath m)
  target_link_options(${kernels} PRIVATE LINKER:-Bsymbolic)
  _gridpath_make_position_independent(${given_LIBRARIES})

  _gridpath_provide_command(${kernels} command)
  add_test(NAME ${name} COMMAND ${command} check --load $<TARGET_FILE:${kernels}>
    --out ${CMAKE_CURRENT_BINARY_DIR}/gridpath-findings/${stem})
endfunction()

# A kernel file is a shared object, so the project's static libraries in it need -fPIC.
function(_gridpath_make_position_independent)
  foreach(library ${ARGN})
    if(NOT TARGET ${library} OR library IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${library})
    get_property(real TARGET ${library} PROPERTY ALIASED_TARGET)
    if(real)
      set(library ${real})
    endif()
    set_property(TARGET ${library} PROPERTY POSITION_INDEPENDENT_CODE ON)
    get_property(private TARGET ${library} PROPERTY LINK_LIBRARIES)
    get_property(public TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
    _gridpath_make_position_independent(${private} ${public})
  endforeach()
endfunction()

# Sets `variable` to the gridpath command, and has it built along with `target` if it needs building.
function(_gridpath_provide_command target variable)
  if(NOT TARGET gridpath_static) # gridpath came from find_package
    find_program(GRIDPATH_COMMAND gridpath HINTS ${gridpath_BIN_DIR})
    if(NOT GRIDPATH_COMMAND)
      message(FATAL_ERROR "gridpath_add_test needs the gridpath command, but only the library is "
        "installed. Install gridpath with GRIDPATH_TOOLS=ON, or set GRIDPATH_COMMAND.")
    endif()
  endif()
  if(GRIDPATH_COMMAND)
    set(${variable} ${GRIDPATH_COMMAND} PARENT_SCOPE)
    return()
  endif()

  # The command is a project of its own, so that flags such as -ffast-math cannot reach the reference.
  # `check` needs neither the fuzzer, nor the timer, nor the SIMD kernels.
  set(folder ${CMAKE_BINARY_DIR}/gridpath-command)
  if(NOT TARGET gridpath_command)
    include(ExternalProject)
    string(REPLACE " Multi-Config" "" generator ${CMAKE_GENERATOR})
    ExternalProject_Add(gridpath_command CMAKE_GENERATOR ${generator}
      SOURCE_DIR ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.. BINARY_DIR ${folder}
      CMAKE_CACHE_ARGS -DCMAKE_C_COMPILER:FILEPATH=${CMAKE_C_COMPILER} -DCMAKE_C_FLAGS:STRING=
        -DCMAKE_EXE_LINKER_FLAGS:STRING= -DCMAKE_MODULE_LINKER_FLAGS:STRING=
        -DCMAKE_BUILD_TYPE:STRING=Release "-DCMAKE_PREFIX_PATH:STRING=${CMAKE_PREFIX_PATH}"
      CMAKE_ARGS -DGRIDPATH_FUZZER=OFF -DGRIDPATH_SIMD=OFF -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON
      BUILD_ALWAYS ON INSTALL_COMMAND "")
  endif()
  add_dependencies(${target} gridpath_command)
  set(${variable} ${folder}/bin/gridpath PARENT_SCOPE)
endfunction()
