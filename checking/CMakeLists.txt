add_library(gridpath_checking STATIC
  check.c check_run.c conclusion.c evidence.c hints.c plans/replacement.c
  report.c stress.c test_set.c verdict_file.c
  plans/program_inputs.c
   plans/bands.c plans/pairs.c plans/plans.c plans/tiling.c
  shrinker/candidates.c shrinker/cell_passes.c
  shrinker/passes.c shrinker/reshape.c shrinker/shrink.c)
target_include_directories(gridpath_checking PUBLIC ..)
target_link_libraries(gridpath_checking PUBLIC gridpath_harness)
