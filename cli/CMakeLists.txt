add_executable(gridpath
  bench.c call.c check.c compare.c describe.c fuzz.c gen.c deferred_output.c help.c list.c main.c options.c
  overwrites.c question.c solve.c stress.c)
target_link_libraries(gridpath PRIVATE gridpath_fuzz gridpath_bench gridpath_jansson gridpath_popt)
set_target_properties(gridpath PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS gridpath)

set(manual ${PROJECT_BINARY_DIR}/gridpath.1)
add_custom_command(OUTPUT ${manual} COMMAND gridpath --manual > ${manual} DEPENDS gridpath VERBATIM)
add_custom_target(gridpath_manual ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
