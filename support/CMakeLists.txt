gridpath_folder(support COMMAND_ONLY
  excerpt files memory_limit output_file process scratch spelling table text tools)
target_link_libraries(gridpath_support PUBLIC m)
