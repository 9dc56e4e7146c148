# The Python package: its modules, with the shared library beside them. Nothing here runs Python.

# The library has this name on every system, so that the package need not search for it.
set(library libgridpath.so)

if(SKBUILD) # pip is building a wheel, and pyproject.toml adds the modules
  install(FILES $<TARGET_FILE:gridpath_shared> DESTINATION gridpath RENAME ${library})
  return()
endif()

# The command has a copy of its own, so that a kernel file imports gridpath with nothing installed.
file(GLOB package CONFIGURE_DEPENDS gridpath/*.py gridpath/py.typed)
file(GLOB host CONFIGURE_DEPENDS host/*.py)
set(built ${GRIDPATH_HELPERS}/python)
set(installed ${CMAKE_INSTALL_LIBEXECDIR}/gridpath/python)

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
install(FILES ${package} ${built}/gridpath/${library} DESTINATION ${installed}/gridpath)
