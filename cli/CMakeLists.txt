# The texts of cli/starters become the strings of starter_files, which starter.h declares.
file(GLOB starters CONFIGURE_DEPENDS starters/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starters})
set(rows "")
foreach(starter ${starters})
  get_filename_component(name ${starter} NAME)
  file(READ ${starter} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes ${bytes})
  string(APPEND rows "{\"${name}\", \"${bytes}\"},\n")
endforeach()
set(starter_files ${CMAKE_CURRENT_BINARY_DIR}/starter_files.c)
file(CONFIGURE OUTPUT ${starter_files} CONTENT
  "#include \"cli/starter.h\"\nconst starter_file starter_files[] = {\n${rows}{NULL, NULL}};\n")

add_executable(gridpath
  bench.c call.c check.c compare.c describe.c fuzz.c gen.c deferred_output.c help.c list.c main.c options.c
  overwrites.c question.c solve.c stress.c completion.c new.c starter.c ${starter_files})
target_link_libraries(gridpath PRIVATE gridpath_fuzz gridpath_bench gridpath_jansson gridpath_popt)
set_target_properties(gridpath PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS gridpath)

set(manual ${PROJECT_BINARY_DIR}/gridpath.1)
add_custom_command(OUTPUT ${manual} COMMAND gridpath --manual > ${manual} DEPENDS gridpath VERBATIM)
add_custom_target(gridpath_manual ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

function(add_completion shell name)
  set(script ${PROJECT_BINARY_DIR}/completion/${name})
  add_custom_command(OUTPUT ${script} COMMAND gridpath completion ${shell} > ${script}
                     DEPENDS gridpath VERBATIM)
  add_custom_target(gridpath_${shell}_completion ALL DEPENDS ${script})
  foreach(folder ${ARGN})
    install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
  endforeach()
endfunction()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/completion)
add_completion(bash gridpath bash-completion/completions)
# Under /usr, Debian's zsh looks only in the second folder.
add_completion(zsh _gridpath zsh/site-functions zsh/vendor-completions)
add_completion(fish gridpath.fish fish/vendor_completions.d)
