levelcook_add_folder(levelpack STATIC LIBRARIES Threads::Threads)
add_library(levelpack::levelpack ALIAS levelpack)
target_include_directories(levelpack PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# A game links one file, so the runtime's lower folders go into it.
target_sources(levelpack PRIVATE $<TARGET_OBJECTS:levelpack_platform>
                                 $<TARGET_OBJECTS:levelpack_format>)
if(NOT CMAKE_ARCHIVE_OUTPUT_DIRECTORY)
  set_target_properties(levelpack PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

set(vector_kernels collision/kernels_avx2.cpp collision/kernels_neon.cpp collision/kernels_sse2.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would pack the scalar parts into vectors by way of memory, at a fifth of a ray's time.
  set_source_files_properties(${vector_kernels} PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()
set_source_files_properties(${vector_kernels} collision/kernels_portable.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
