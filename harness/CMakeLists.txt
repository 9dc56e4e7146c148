# The workers' side needs libc alone, so that it cross-compiles and starts quickly.
add_library(gridpath_base STATIC
  formats/writer.c grids/band.c grids/cell_types.c grids/figures.c grids/grid.c grids/pair.c grids/patterns.c
  judging/budget.c judging/coverage.c judging/oracle.c questions/bind.c judging/rounding.c judging/trial.c judging/verdict.c domains/domain.c
  domains/frames.c domains/generation.c domains/problem.c domains/real_cells.c domains/series.c domains/shapes.c
  running/call_sequence.c running/protocol.c support/basics.c support/process_list.c
  support/stopwatch.c)
target_include_directories(gridpath_base PUBLIC .)
target_compile_definitions(gridpath_base PUBLIC _GNU_SOURCE)
target_link_libraries(gridpath_base PUBLIC gridpath_reference gridpath_static m)

file(GLOB reader_sources CONFIGURE_DEPENDS formats/*.c)
list(FILTER reader_sources EXCLUDE REGEX "/(drawing|input|writer)\\.c$")
add_library(gridpath_reader STATIC ${reader_sources})
target_compile_options(gridpath_reader PRIVATE ${GRIDPATH_INSTRUMENTED})
target_link_libraries(gridpath_reader PUBLIC gridpath_base)

add_library(gridpath_serve STATIC
  worker/calls.c worker/faults.c worker/guarded_memory.c worker/loader.c worker/memory_use.c worker/outputs.c
  worker/leak_probe.c worker/serve.c worker/stage.c)
target_link_libraries(gridpath_serve PUBLIC gridpath_base Threads::Threads ${CMAKE_DL_LIBS})

gridpath_helper(gridpath-worker worker/main.c)
target_link_libraries(gridpath-worker PRIVATE gridpath_serve)
# callgrind finds this function by name, which must survive stripping.
target_link_options(gridpath-worker PRIVATE LINKER:--export-dynamic-symbol=gridpath_counted_call)
if(GRIDPATH_ONLY)
  return()
endif()

# The worker's code as a shared library, at this path among the helpers, with any more that follows.
function(gridpath_worker_module path source)
  string(MAKE_C_IDENTIFIER gridpath_${path} target)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  add_library(${target} MODULE ${PROJECT_SOURCE_DIR}/harness/worker/${source})
  target_link_libraries(${target} PRIVATE gridpath_serve ${ARGN})
  target_link_options(${target} PRIVATE LINKER:--exclude-libs=ALL LINKER:-Bsymbolic)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${GRIDPATH_HELPERS}/${folder})
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/gridpath/${folder})
endfunction()
set_target_properties(gridpath_base gridpath_serve gridpath_reference PROPERTIES
  POSITION_INDEPENDENT_CODE ON)
gridpath_worker_module(python/worker python_module.c)
gridpath_worker_module(main program_module.c)

gridpath_helper(gridpath-launcher launcher/main.c)
target_link_libraries(gridpath-launcher PRIVATE gridpath_base)

gridpath_require_library(JANSSON jansson libjansson-dev)
gridpath_require_library(POPT popt libpopt-dev)
add_library(gridpath_harness STATIC
  formats/drawing.c formats/input.c judging/cases.c judging/finding.c judging/output.c loading/build_command.c
  loading/build_inputs.c loading/old_tree.c loading/openmp.c loading/repository.c
  loading/kernel_file.c domains/problem_checks.c domains/problem_file.c
  running/catalog.c running/checker.c running/hosts.c running/program.c running/python_host.c running/runner.c
  running/foreground.c running/runtimes.c running/subject.c running/user_oracles.c
  support/excerpt.c support/files.c support/memory_limit.c support/output_file.c support/scratch.c
  support/process.c support/table.c support/text.c
  support/tools.c)
target_link_libraries(gridpath_harness PUBLIC gridpath_reader gridpath_jansson gridpath_popt m)

# Kernel files need the very clang that built the fuzzer. It names itself, also behind ccache's link.
execute_process(COMMAND ${GRIDPATH_CLANG} "-###" -c -x c /dev/null ERROR_VARIABLE clang_steps)
set(fuzz_compiler clang)
if(clang_steps MATCHES "\"([^\"]+)\" \"-cc1\"")
  set(fuzz_compiler ${CMAKE_MATCH_1})
endif()
target_compile_definitions(gridpath_harness PRIVATE
  GRIDPATH_HELPER_DIR="${from_bin_LIBEXECDIR}/gridpath"
  GRIDPATH_INCLUDE_DIR="${from_bin_INCLUDEDIR}"
  GRIDPATH_LIBRARY_DIR="${from_bin_LIBDIR}"
  GRIDPATH_FUZZ_COMPILER="${fuzz_compiler}")
