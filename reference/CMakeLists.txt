add_library(gridpath_reference STATIC alignments.c ctc.c levenshtein.c enumerate.c pairs.c textbook.c verify.c)
target_compile_options(gridpath_reference PRIVATE -ffp-contract=off)
set_target_properties(gridpath_reference PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(gridpath_reference PUBLIC m)
# The reference uses only the library's public types. It must not link the kernels that it checks.
target_include_directories(gridpath_reference PUBLIC . ../kernels/include)
