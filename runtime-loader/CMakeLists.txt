# Builds alone, with only the standard library: cmake -S runtime-loader, or add_subdirectory.
cmake_minimum_required(VERSION 3.22)
include(cmake/Version.cmake)
project(levelpack VERSION ${LEVELCOOK_VERSION} LANGUAGES CXX)

include(GNUInstallDirs)
include(cmake/Options.cmake)
option(LEVELPACK_EXAMPLES "Build the example games" ${PROJECT_IS_TOP_LEVEL})
option(LEVELPACK_INSTALL "Install the library and its CMake package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/files_[a-z]+[.]cpp$")
add_library(levelpack STATIC ${sources} src/os/files_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp)
add_library(levelpack::levelpack ALIAS levelpack)
levelcook_set_options(levelpack)
target_include_directories(levelpack PRIVATE src PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(levelpack PRIVATE Threads::Threads)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would pack the scalar parts into vectors by way of memory, which costs a fifth of a ray's time.
  set_source_files_properties(src/collision/kernels_avx2.cpp src/collision/kernels_sse2.cpp
                              PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()
set_source_files_properties(src/collision/kernels_avx2.cpp src/collision/kernels_sse2.cpp
                            src/collision/kernels_portable.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The pack's structs and the shared arithmetic, for the cooker and the tests. Never installed.
add_library(levelpack_internals INTERFACE)
target_include_directories(levelpack_internals INTERFACE src)
target_link_libraries(levelpack_internals INTERFACE levelpack)

if(LEVELPACK_EXAMPLES)
  foreach(example walk_level scene_host)
    add_executable(${example} examples/${example}.cpp)
    levelcook_set_options(${example})
    target_link_libraries(${example} PRIVATE levelpack::levelpack)
  endforeach()
endif()

if(LEVELPACK_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/levelpack)
  configure_package_config_file(cmake/levelpackConfig.cmake.in levelpackConfig.cmake INSTALL_DESTINATION ${package_dir})
  write_basic_package_version_file(levelpackConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS levelpack EXPORT levelpackTargets)
  install(EXPORT levelpackTargets NAMESPACE levelpack:: DESTINATION ${package_dir})
  install(DIRECTORY include/ TYPE INCLUDE)
  install(FILES ${PROJECT_BINARY_DIR}/levelpackConfig.cmake ${PROJECT_BINARY_DIR}/levelpackConfigVersion.cmake
          DESTINATION ${package_dir})
endif()
