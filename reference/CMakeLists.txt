add_library(gridpath_reference STATIC enumerate.c textbook.c verify.c)
# The public types only: it must not link the kernels that it judges.
target_include_directories(gridpath_reference PUBLIC . ../kernels/include)
