add_library(gridpath_reference STATIC enumerate.c pairs.c textbook.c verify.c)
target_compile_options(gridpath_reference PRIVATE -ffp-contract=off)
target_link_libraries(gridpath_reference PUBLIC m)
# The public types only: it must not link the kernels that it judges.
target_include_directories(gridpath_reference PUBLIC . ../kernels/include)
