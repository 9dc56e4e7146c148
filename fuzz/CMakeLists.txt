add_library(gridpath_fuzz STATIC campaign.c coverage_export.c line_counts.c recipe.c unreached_lines.c)
target_link_libraries(gridpath_fuzz PUBLIC gridpath_search)

if(NOT GRIDPATH_FUZZER)
  return()
endif()

set(probe_status "no clang")
if(GRIDPATH_CLANG)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.c "int LLVMFuzzerTestOneInput(void) { return 0; }\n")
  execute_process(COMMAND ${GRIDPATH_CLANG} -fsanitize=fuzzer,address,undefined probe.c -o probe
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE probe_status
    OUTPUT_QUIET ERROR_VARIABLE probe_errors)
endif()
if(probe_errors MATCHES "stdc\\+\\+")
  gridpath_left_out("`gridpath fuzz`" "libstdc++-N-dev, for the gcc N that `clang -v` selects,")
  return()
elseif(NOT probe_status EQUAL 0)
  gridpath_left_out("`gridpath fuzz`" "clang and libclang-rt-dev")
  return()
endif()
execute_process(COMMAND ${GRIDPATH_CLANG} -dumpversion OUTPUT_VARIABLE clang_version)
string(REGEX MATCH "^[0-9]+" clang_major "${clang_version}")
set(GRIDPATH_CLANG_MAJOR ${clang_major} PARENT_SCOPE)

# libFuzzer needs clang whatever builds the rest, so this tree is built a second time.
include(ExternalProject)
set(GRIDPATH_FUZZER_FLAGS "" CACHE STRING "More compiler flags for the fuzzer")
ExternalProject_Add(gridpath_fuzz_targets
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${PROJECT_BINARY_DIR}/fuzz-targets
  CMAKE_ARGS -DCMAKE_C_COMPILER=${GRIDPATH_CLANG} -DGRIDPATH_ONLY=fuzz-targets
    -DGRIDPATH_STRICT=${GRIDPATH_STRICT} -DCMAKE_C_FLAGS=${GRIDPATH_FUZZER_FLAGS}
    -DGRIDPATH_FUZZ_OURSELVES=${GRIDPATH_FUZZ_OURSELVES} -DCMAKE_EXE_LINKER_FLAGS=
  BUILD_ALWAYS ON
  INSTALL_COMMAND ${CMAKE_COMMAND} -E copy_if_different
    <BINARY_DIR>/gridpath-fuzzer ${GRIDPATH_HELPERS}/gridpath-fuzzer)
file(MAKE_DIRECTORY ${GRIDPATH_HELPERS})
install(PROGRAMS ${GRIDPATH_HELPERS}/gridpath-fuzzer
  DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/gridpath)
