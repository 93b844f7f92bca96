# Builds alone, with only the standard library: cmake -S runtime-loader, or add_subdirectory.
cmake_minimum_required(VERSION 3.22)
include(build_setup/Version.cmake)
project(levelpack VERSION ${LEVELCOOK_VERSION} LANGUAGES CXX)

include(GNUInstallDirs)
include(build_setup/Folders.cmake)
option(LEVELPACK_EXAMPLES "Build the example games" ${PROJECT_IS_TOP_LEVEL})
option(LEVELPACK_INSTALL "Install the library and its CMake package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
find_package(Threads REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/build_setup)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/levelpack)

# The clients of the library. A game builds only those that it asks for.
option(LEVELPACK_NAVIGATION "Build levelpack::navigation, which needs Detour" OFF)
option(LEVELPACK_C "Build levelpack_c, the C API in a shared library" ${PROJECT_IS_TOP_LEVEL})

add_subdirectory(platform)
add_subdirectory(format)
add_subdirectory(src)
if(LEVELPACK_NAVIGATION OR LEVELCOOK_COOKER)
  find_package(Detour REQUIRED)
  add_subdirectory(navigation)
endif()
if(LEVELPACK_C)
  add_subdirectory(c)
endif()
if(LEVELPACK_EXAMPLES)
  add_subdirectory(examples)
endif()

if(LEVELPACK_INSTALL)
  include(CMakePackageConfigHelpers)
  configure_package_config_file(build_setup/levelpackConfig.cmake.in levelpackConfig.cmake
                                INSTALL_DESTINATION ${package_dir})
  write_basic_package_version_file(levelpackConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS levelpack EXPORT levelpackTargets)
  install(EXPORT levelpackTargets NAMESPACE levelpack:: DESTINATION ${package_dir})
  install(DIRECTORY include/ TYPE INCLUDE)
  install(FILES ${PROJECT_BINARY_DIR}/levelpackConfig.cmake
                ${PROJECT_BINARY_DIR}/levelpackConfigVersion.cmake
          DESTINATION ${package_dir})
endif()
