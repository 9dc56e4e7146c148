add_library(gridpath_bench STATIC
  clocks.c hyperfine.c measure.c race_kernels.c race_programs.c remembering.c results.c rotation.c
  statistics.c timers.c timer/twins.c workload.c
  gate/comparison.c gate/gate.c gate/instructions.c gate/kernel_files.c gate/revision.c gate/saved.c
  gate/sides.c reports/gnuplot.c reports/heat_map.c reports/page.c reports/plots.c reports/summary.c)
target_link_libraries(gridpath_bench PUBLIC gridpath_search)

string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${config}}" flags)
set(GRIDPATH_BUILT_BY "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} ${flags}")
configure_file(built_by.h.in built_by.h ESCAPE_QUOTES)
target_include_directories(gridpath_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  find_package(benchmark 1.6 QUIET)
endif()
if(NOT benchmark_FOUND)
  gridpath_left_out("timing kernels in `gridpath bench` and `compare`" "libbenchmark-dev and g++")
  return()
endif()
add_library(gridpath_timing OBJECT
  timer/batch.c timer/cpu_share.c timer/read_floor.c timer/shim.cpp timer/ticks.c timer/twins.c)
target_link_libraries(gridpath_timing PUBLIC gridpath_worker benchmark::benchmark)
set_target_properties(gridpath_timing PROPERTIES POSITION_INDEPENDENT_CODE ON)
gridpath_helper(gridpath-timer ../harness/worker/main.c)
target_link_libraries(gridpath-timer PRIVATE gridpath_timing)
gridpath_worker_module(python/timer python_module.c gridpath_timing)

# The benchmark of the library's calls. It is for those who work on the library, so it is built only
# with the tests, or by name.
foreach(bits 32 64)
  add_library(plain_f${bits} OBJECT EXCLUDE_FROM_ALL library/plain.c)
  target_compile_definitions(plain_f${bits} PRIVATE REAL_BITS=${bits})
  target_compile_options(plain_f${bits} PRIVATE -ffp-contract=off -falign-loops=64)
  target_include_directories(plain_f${bits} PRIVATE ../kernels/include)
endforeach()
add_executable(library-calls library/calls.c timer/shim.cpp)
set_target_properties(library-calls PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${GRIDPATH_TESTS}>>)
target_include_directories(library-calls PRIVATE ..)
target_link_libraries(library-calls PRIVATE plain_f32 plain_f64 gridpath_static benchmark::benchmark)
