# libgridpath, static and shared, from one set of objects.

option(GRIDPATH_SIMD "Build the SIMD sweeps, which are most of the time that a build takes" ON)
option(GRIDPATH_ASSERTS "Assert the kernels' invariants, as sanitized builds always do" OFF)
if(GRIDPATH_ASSERTS)
  add_compile_definitions(GRIDPATH_ASSERTS)
endif()

function(gridpath_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE . include)
  target_compile_options(${name} PRIVATE ${GRIDPATH_KERNEL_FLAGS})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  set_property(DIRECTORY APPEND PROPERTY GRIDPATH_OBJECTS $<TARGET_OBJECTS:${name}>)
endfunction()

# Compiles the sweeps for simd/<name>.h, once per type of lane, with the flags that follow.
function(gridpath_instruction_set name)
  foreach(lanes LANE_BITS=16 LANE_BITS=32 REAL_BITS=32 REAL_BITS=64)
    string(MAKE_C_IDENTIFIER gridpath_${name}_${lanes} target)
    gridpath_objects(${target} simd/wavefront.c simd/front.c simd/small.c simd/banded.c
      simd/tables.c simd/matrix.c)
    target_compile_definitions(${target} PRIVATE
      INSTRUCTION_SET=${name} VECTOR_HEADER="${name}.h" ${lanes})
    target_compile_options(${target} PRIVATE ${ARGN} ${GRIDPATH_SWEEP_FLAGS})
    # Parsing <immintrin.h> takes over half a second, so the files are compiled as one. No two of
    # them may define the same static name.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endforeach()
endfunction()

# The sources that are compiled once for each type of total: see basics/number.h.
set(typed matrix.c pairs/ready.c plane_mapping/boundary.c baselines/memo.c baselines/rolling.c baselines/table.c
  drivers/banded.c drivers/blocked.c
  drivers/driver.c drivers/front_path.c drivers/one_sided_path.c drivers/recording.c
  drivers/solve_plane.c drivers/wavefront_path.c)
# The baseline is up to a fifth slower if its loop straddles two cache lines, and that would inflate
# every other kernel's speed-up.
set_source_files_properties(baselines/rolling.c PROPERTIES COMPILE_OPTIONS -falign-loops=64)
foreach(bits 32 64)
  gridpath_objects(gridpath_scalar_f${bits} ${typed})
  target_compile_definitions(gridpath_scalar_f${bits} PRIVATE REAL_BITS=${bits})
endforeach()

gridpath_objects(gridpath_scalar ${typed}
  builtins.c kernel_file.c solve.c solve_matrix.c status.c
  basics/bad_cells.c basics/interrupt.c basics/problems.c basics/recurrence.c basics/rules.c
  basics/task.c pairs/pair.c plane_mapping/plane.c plane_mapping/two_arrays.c drivers/banded_plane.c
  any_rules/general.c any_rules/roll_32.c any_rules/roll_64.c any_rules/roll_f32.c any_rules/roll_f64.c)

# The fuzzer compiles the typed sources as one unit, which instruments their shared inline functions
# only once. So no two of them may define the same static name.
if(GRIDPATH_ONLY STREQUAL "fuzz-targets")
  set_source_files_properties(${typed} PROPERTIES UNITY_GROUP typed)
  set_target_properties(gridpath_scalar gridpath_scalar_f32 gridpath_scalar_f64 PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()

if(GRIDPATH_SIMD AND GRIDPATH_X86)
  target_compile_definitions(gridpath_scalar PRIVATE GRIDPATH_X86_SWEEPS)
  gridpath_instruction_set(sse41 -msse4.1)
  gridpath_instruction_set(avx2 -mavx2 -mfma)
  gridpath_instruction_set(avx512 -mavx512bw -mavx512vl -mprefer-vector-width=512)
elseif(GRIDPATH_SIMD AND GRIDPATH_ARM)
  target_compile_definitions(gridpath_scalar PRIVATE GRIDPATH_ARM_SWEEPS)
  gridpath_instruction_set(neon)
endif()

get_property(objects DIRECTORY PROPERTY GRIDPATH_OBJECTS)
add_library(gridpath_static STATIC ${objects})
add_library(gridpath_shared SHARED ${objects})
foreach(library gridpath_static gridpath_shared)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME gridpath LINKER_LANGUAGE C)
endforeach()

# If two copies of the library are loaded, each must call its own code, or `compare` would time one
# kernel twice. Apple's linker has no -Bsymbolic, but behaves this way by default.
if(NOT APPLE)
  target_link_options(gridpath_shared PRIVATE LINKER:-Bsymbolic)
endif()
# If linked with a parent project's -Ofast or -ffast-math, the library would turn on flush-to-zero
# for subnormals in every process that loads it.
target_link_options(gridpath_shared PRIVATE -O3 -fno-fast-math -fno-unsafe-math-optimizations)
set_target_properties(gridpath_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 EXPORT_NAME shared)
set_target_properties(gridpath_static PROPERTIES EXPORT_NAME gridpath)
add_library(gridpath::gridpath ALIAS gridpath_static)
add_library(gridpath::shared ALIAS gridpath_shared)
