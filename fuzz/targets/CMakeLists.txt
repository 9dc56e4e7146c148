add_executable(gridpath-fuzzer
  kernel_target.c constants.c matrix_check.c mutator.c ../line_counts.c ../recipe.c)
target_link_libraries(gridpath-fuzzer PRIVATE gridpath_worker)
target_link_options(gridpath-fuzzer PRIVATE
  LINKER:--exclude-libs=libgridpath.a LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.txt)

add_executable(gridpath-reader-fuzzer reader_target.c)
target_link_libraries(gridpath-reader-fuzzer PRIVATE gridpath_inputs)

# libFuzzer gives up without any coverage, which a prebuilt kernel file does not have.
set_source_files_properties(kernel_target.c reader_target.c PROPERTIES
  COMPILE_OPTIONS "${GRIDPATH_INSTRUMENTED}")

set(engine -fsanitize=fuzzer,address,undefined -fsanitize-link-c++-runtime)
set(linker C)
if(DEFINED ENV{LIB_FUZZING_ENGINE})
  enable_language(CXX)
  separate_arguments(engine UNIX_COMMAND "$ENV{LIB_FUZZING_ENGINE}")
  set(linker CXX)
endif()
foreach(target gridpath-fuzzer gridpath-reader-fuzzer)
  # Under wide address randomisation, a movable program may land on the memory that ASan needs.
  target_link_libraries(${target} PRIVATE ${engine} -no-pie)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINKER_LANGUAGE ${linker})
endforeach()

set_target_properties(gridpath_shared gridpath-worker PROPERTIES EXCLUDE_FROM_ALL ON)
# No command runs the reader's fuzzer.
if(NOT GRIDPATH_FUZZ_OURSELVES)
  set_target_properties(gridpath-reader-fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
