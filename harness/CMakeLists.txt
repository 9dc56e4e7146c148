gridpath_folder(verdicts COMMAND_ONLY finding)
target_link_libraries(gridpath_verdicts PUBLIC gridpath_inputs)
gridpath_folder(binding COMMAND_ONLY params)
target_link_libraries(gridpath_binding PUBLIC gridpath_verdicts)
gridpath_folder(worker EXCEPT main program_module python_module)
target_link_libraries(gridpath_worker PUBLIC gridpath_binding Threads::Threads ${CMAKE_DL_LIBS})

gridpath_helper(gridpath-worker worker/main.c)
target_link_libraries(gridpath-worker PRIVATE gridpath_worker)
# callgrind finds this function by name, which must survive stripping.
target_link_options(gridpath-worker PRIVATE LINKER:--export-dynamic-symbol=gridpath_counted_call)
if(GRIDPATH_ONLY)
  return()
endif()

# Builds `source` and the worker as a helper module at `path`. Further arguments are libraries.
function(gridpath_worker_module path source)
  string(MAKE_C_IDENTIFIER gridpath_${path} target)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  add_library(${target} MODULE ${PROJECT_SOURCE_DIR}/harness/worker/${source})
  target_link_libraries(${target} PRIVATE gridpath_worker ${ARGN})
  target_link_options(${target} PRIVATE LINKER:--exclude-libs=ALL LINKER:-Bsymbolic)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${GRIDPATH_HELPERS}/${folder})
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/gridpath/${folder})
endfunction()
gridpath_worker_module(python/worker python_module.c)
gridpath_worker_module(main program_module.c)

gridpath_helper(gridpath-launcher programs/launcher.c)
target_link_libraries(gridpath-launcher PRIVATE gridpath_support)

gridpath_folder(compiling)
gridpath_folder(programs EXCEPT launcher)
gridpath_folder(hosts)
gridpath_folder(subjects)
target_link_libraries(gridpath_compiling PUBLIC gridpath_binding)
target_link_libraries(gridpath_programs PUBLIC gridpath_binding)
target_link_libraries(gridpath_hosts PUBLIC gridpath_compiling gridpath_worker)
target_link_libraries(gridpath_subjects PUBLIC gridpath_hosts gridpath_programs)

# Kernel files need the very clang that built the fuzzer. It names itself, also behind ccache's link.
execute_process(COMMAND ${GRIDPATH_CLANG} "-###" -c -x c /dev/null ERROR_VARIABLE clang_steps)
set(fuzz_compiler clang)
if(clang_steps MATCHES "\"([^\"]+)\" \"-cc1\"")
  set(fuzz_compiler ${CMAKE_MATCH_1})
endif()
# A wheel runs on other machines, where the same version of clang has another path.
if(SKBUILD AND clang_steps MATCHES "clang version ([0-9]+)")
  set(fuzz_package clang-${CMAKE_MATCH_1})
else()
  set(fuzz_package clang)
endif()
set(installed_layout
  GRIDPATH_HELPER_DIR="${from_bin_LIBEXECDIR}/gridpath"
  GRIDPATH_INCLUDE_DIR="${from_bin_INCLUDEDIR}"
  GRIDPATH_LIBRARY_DIR="${from_bin_LIBDIR}"
  GRIDPATH_FUZZ_COMPILER="${fuzz_compiler}"
  GRIDPATH_FUZZ_PACKAGE="${fuzz_package}")
target_compile_definitions(gridpath_support PRIVATE ${installed_layout})
target_compile_definitions(gridpath_compiling PRIVATE ${installed_layout})
