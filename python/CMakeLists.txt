# The Python package: its modules, with the shared library beside them. Nothing here runs Python.

# The library has this name on every system, so that the package need not search for it.
set(library libgridpath.so)

# command.json tells a copy of the package where the command is, or why there is none.
if(GRIDPATH_WHEEL) # pyproject.toml adds the modules
  set(command [[{"path": "tool/bin/gridpath"}]])
  if(NOT GRIDPATH_TOOLS)
    set(command "{\"why_missing\": \"${GRIDPATH_WHY_NO_COMMAND}\"}")
  endif()
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/command.json "${command}\n")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/command.json DESTINATION gridpath)
  install(FILES $<TARGET_FILE:gridpath_shared> DESTINATION gridpath RENAME ${library})
  if(NOT GRIDPATH_TOOLS)
    return()
  endif()
  # The command compiles kernel files against these.
  install(TARGETS gridpath_static)
  install(DIRECTORY ../kernels/include/ TYPE INCLUDE)
endif()

# The command has a copy of its own, so that a kernel file imports gridpath with nothing installed.
file(GLOB package CONFIGURE_DEPENDS gridpath/*.py gridpath/py.typed)
file(GLOB host CONFIGURE_DEPENDS host/*.py)
set(built ${GRIDPATH_HELPERS}/python)
set(installed ${CMAKE_INSTALL_LIBEXECDIR}/gridpath/python)

file(RELATIVE_PATH command ${built}/gridpath ${PROJECT_BINARY_DIR}/bin/gridpath)
file(WRITE ${built}/gridpath/command.json "{\"path\": \"${command}\"}\n")

set(copy ${CMAKE_COMMAND} -E copy_if_different)
add_custom_target(gridpath_python ALL
  COMMAND ${CMAKE_COMMAND} -E make_directory ${built}/gridpath
  COMMAND ${copy} ${package} ${built}/gridpath
  COMMAND ${copy} $<TARGET_FILE:gridpath_shared> ${built}/gridpath/${library}
  COMMAND "$<$<BOOL:${host}>:${copy};${host};${built}>"
  COMMENT "Copying the Python package"
  COMMAND_EXPAND_LISTS VERBATIM)
add_dependencies(gridpath_python gridpath_shared)

install(FILES ${host} DESTINATION ${installed})
install(FILES ${package} ${built}/gridpath/${library} ${built}/gridpath/command.json
  DESTINATION ${installed}/gridpath)
