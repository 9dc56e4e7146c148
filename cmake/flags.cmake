# Compiler flags for gridpath's own targets. They do not affect a project that includes gridpath.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O3) # unoptimised intrinsics are slower than scalar code
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)

# valgrind 3.19 cannot read clang's DWARF 5. This sets the version without turning debug data on.
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-fdebug-default-version=4>)
endif()

if(GRIDPATH_STRICT)
  add_compile_options(-Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wundef
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(GRIDPATH_X86 ON)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(GRIDPATH_ARM ON)
endif()

# Aligned functions keep a change in one kernel from moving the loops of another.
set(GRIDPATH_KERNEL_FLAGS -falign-functions=64)
# Floating-point sums must be computed exactly as written. These flags follow a parent project's
# flags, and so override them. With -fno-math-errno, a square root is one instruction and the
# library needs no libm.
list(APPEND GRIDPATH_KERNEL_FLAGS -fno-fast-math -ffp-contract=off -fno-math-errno)
if(GRIDPATH_X86)
  list(APPEND GRIDPATH_KERNEL_FLAGS -mfpmath=sse)
endif()
if(GRIDPATH_X86 AND CMAKE_C_COMPILER_ID MATCHES Clang)
  # clang turns the recurrence's conditional moves into branches, which random cells mispredict.
  list(APPEND GRIDPATH_KERNEL_FLAGS "SHELL:-mllvm -x86-cmov-converter=false")
endif()

if(GRIDPATH_ONLY STREQUAL "fuzz-targets" OR CMAKE_C_FLAGS MATCHES "-fsanitize|coverage")
  list(APPEND GRIDPATH_KERNEL_FLAGS -O1 -DGRIDPATH_COMPACT)
endif()

# Optimising the instrumented SIMD code takes half of the fuzzer's build time. At -O0 that code
# makes the same checks more slowly, which matters only when fuzzing gridpath's own kernels.
if(GRIDPATH_ONLY STREQUAL "fuzz-targets" AND NOT GRIDPATH_FUZZ_OURSELVES)
  set(GRIDPATH_SWEEP_FLAGS -O0)
endif()

# Turn off progress messages, because Make starts a process to print each one.
if(GRIDPATH_ONLY STREQUAL "fuzz-targets")
  set_property(GLOBAL PROPERTY RULE_MESSAGES OFF)
endif()

# OSS-Fuzz brings its own engine, and its own instrumentation in $CFLAGS.
if(GRIDPATH_ONLY STREQUAL "fuzz-targets" AND NOT DEFINED ENV{LIB_FUZZING_ENGINE})
  set(GRIDPATH_INSTRUMENTED
    -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  # Do not trace comparisons: the kernels have no magic constants for the fuzzer to discover, and
  # tracing every max would take most of the run time.
  list(APPEND GRIDPATH_KERNEL_FLAGS ${GRIDPATH_INSTRUMENTED} -fno-sanitize-coverage=trace-cmp)
endif()
