if(LEVELCOOK_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
