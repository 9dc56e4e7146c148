gridpath_require_library(CMOCKA cmocka libcmocka-dev)
find_program(BATS bats REQUIRED)

# The names of the files that match a pattern, less the pattern's fixed parts.
function(gridpath_tests_in variable folder ending)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${folder}/*${ending})
  list(TRANSFORM names REPLACE "${ending}$" "")
  set(${variable} ${names} PARENT_SCOPE)
endfunction()

gridpath_tests_in(units unit _test.c)
if(NOT GRIDPATH_SIMD)
  list(FILTER units EXCLUDE REGEX "^(sweep|driver|real_sweep|banded|pairs|matrix)$")
endif()
foreach(name ${units})
  add_executable(${name}_test unit/${name}_test.c)
  if(name MATCHES "^(sweep|driver|rules|reals|real_sweep|banded|pairs|matrix)$") # these see inside the library, and link none of the harness
    target_include_directories(${name}_test PRIVATE ../kernels ..)
    target_compile_definitions(${name}_test PRIVATE _GNU_SOURCE)
    target_link_libraries(${name}_test PRIVATE
      emulated_sweeps gridpath_static gridpath_reference gridpath_cmocka)
  else()
    target_link_libraries(${name}_test PRIVATE gridpath_fuzz gridpath_bench gridpath_jansson gridpath_cmocka)
  endif()
  add_test(NAME unit/${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_link_libraries(library_test PRIVATE Threads::Threads)
target_link_libraries(rules_test PRIVATE Threads::Threads)
target_link_libraries(reals_test PRIVATE Threads::Threads)
if(GRIDPATH_SIMD)
  target_link_libraries(pairs_test PRIVATE Threads::Threads)
  target_link_options(driver_test PRIVATE LINKER:--wrap=malloc,--wrap=free)
endif()
target_link_options(library_test PRIVATE LINKER:--wrap=malloc)

# The fuzz targets with a plain main, so that their corpora replay without clang.
target_sources(corpus_test PRIVATE ../fuzz/targets/kernel_target.c ../fuzz/targets/matrix_check.c)
target_link_libraries(corpus_test PRIVATE gridpath_worker)
target_sources(reader_test PRIVATE ../fuzz/targets/reader_target.c)

add_library(emulated_avx512 MODULE emulated/kernel_file.c)
target_include_directories(emulated_avx512 PRIVATE ../kernels)
add_library(emulated_sweeps STATIC)
foreach(lanes LANE_BITS=16 LANE_BITS=32 REAL_BITS=32 REAL_BITS=64)
  string(MAKE_C_IDENTIFIER emulated_${lanes} target)
  add_library(${target} OBJECT ../kernels/simd/wavefront.c ../kernels/simd/front.c
    ../kernels/simd/small.c ../kernels/simd/banded.c ../kernels/simd/tables.c ../kernels/simd/matrix.c)
  target_include_directories(${target} PRIVATE emulated ../kernels ../kernels/include)
  target_compile_definitions(${target} PRIVATE
    INSTRUCTION_SET=emulated VECTOR_HEADER="avx512.h" ${lanes} GRIDPATH_COMPACT)
  target_compile_options(${target} PRIVATE -O1 -fPIC -Wno-psabi)
  target_link_libraries(emulated_sweeps PRIVATE ${target})
endforeach()
target_link_libraries(emulated_avx512 PRIVATE emulated_sweeps gridpath_static)

# Runs those tests of a bats file that the filter selects, as the CTest test TIER/SUITE.
function(gridpath_add_suite tier suite filter)
  add_test(NAME ${tier}/${suite} COMMAND ${BATS} --print-output-on-failure --filter-tags ${filter}
    ${CMAKE_CURRENT_SOURCE_DIR}/commands/${suite}.bats)
  set_tests_properties(${tier}/${suite} PROPERTIES
    ENVIRONMENT BUILD=${PROJECT_BINARY_DIR} LABELS ${tier} TIMEOUT 900)
  # The longest start first, so that no core is idle at the end.
  if(suite MATCHES "^(adoption|instruction_sets|planted_kernels|python_package|tiles|timing)$")
    set_tests_properties(${tier}/${suite} PROPERTIES COST 100)
  endif()
endfunction()

gridpath_tests_in(suites commands .bats)
if(CMAKE_C_FLAGS MATCHES -fsanitize)
  # The rest need the fuzzer, callgrind, an emulator or an installation, and so an ordinary build.
  set(suites solve check stress bench compare usage)
endif()
foreach(suite ${suites})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS commands/${suite}.bats)
  file(STRINGS commands/${suite}.bats tags REGEX "^# bats (file|test)_tags=slow$")
  if(tags)
    gridpath_add_suite(slow ${suite} slow)
  endif()
  if(NOT tags MATCHES file_tags)
    gridpath_add_suite(commands ${suite} !slow)
  endif()
endforeach()
