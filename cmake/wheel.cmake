# Settings for building a pip wheel, which includes the command if this machine can build it.

# The command is installed inside the Python package, and its man page and completions as pip data.
set(CMAKE_INSTALL_BINDIR gridpath/tool/bin)
set(CMAKE_INSTALL_LIBDIR gridpath/tool/lib)
set(CMAKE_INSTALL_INCLUDEDIR gridpath/tool/include)
set(CMAKE_INSTALL_LIBEXECDIR gridpath/tool/libexec)
set(CMAKE_INSTALL_DATAROOTDIR ${SKBUILD_DATA_DIR}/share)
set(GRIDPATH_INSTALL OFF)

set(missing "")
foreach(name jansson popt)
  string(TOUPPER ${name} variable)
  find_library(${variable} ${name})
  find_path(${variable}_HEADERS ${name}.h)
  if(NOT ${variable} OR NOT ${variable}_HEADERS)
    list(APPEND missing lib${name}-dev)
  endif()
endforeach()
list(JOIN missing " and " missing)

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ features.h GRIDPATH_HAS_GLIBC)

# python/CMakeLists.txt stores GRIDPATH_WHY_NO_COMMAND, to show if the user runs the command.
if(NOT GRIDPATH_TOOLS)
  set(GRIDPATH_WHY_NO_COMMAND "it was built with GRIDPATH_TOOLS=OFF")
elseif(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT GRIDPATH_HAS_GLIBC)
  set(GRIDPATH_WHY_NO_COMMAND "the command runs only on Linux with glibc")
elseif(missing)
  string(CONCAT GRIDPATH_WHY_NO_COMMAND "it was built without ${missing}. Install what is missing "
    "(these are Debian's names), then repeat your pip install with --force-reinstall --no-cache-dir")
endif()
if(GRIDPATH_WHY_NO_COMMAND)
  message(NOTICE "Left out: the gridpath command, because ${GRIDPATH_WHY_NO_COMMAND}.")
  set(GRIDPATH_TOOLS OFF)
endif()
