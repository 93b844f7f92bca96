# The runtime's own tests. This also configures alone, for other processors and libraries.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET levelpack)
  project(levelpack_tests LANGUAGES CXX)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(LEVELPACK_EXAMPLES ON CACHE BOOL "")
  enable_testing()
  add_subdirectory(../../runtime-loader runtime)
endif()

# Catch2 is one header. Its copy keeps the host's other headers away from a cross compiler.
find_file(CATCH_HEADER catch2/catch.hpp PATHS /usr/include /usr/local/include
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${CATCH_HEADER} catch/catch2/catch.hpp COPYONLY)
get_filename_component(fixtures ../../fixtures ABSOLUTE)
find_package(Threads REQUIRED)

add_library(test_support STATIC ../support/main.cpp)
levelcook_set_options(test_support)
target_include_directories(test_support SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/catch)
target_include_directories(test_support PUBLIC ../..)
target_compile_definitions(test_support INTERFACE LEVELCOOK_FIXTURES="${fixtures}")
target_link_libraries(test_support PUBLIC levelpack Threads::Threads)
if(NOT MSVC)
  target_compile_options(test_support PRIVATE -O0) # it only runs the tests, and is slow to optimise
endif()

# The collision tests make their packs with the cooker's tree builder, which needs only the
# standard library.
get_filename_component(trees ../../cooker/bake/trees ABSOLUTE)
file(GLOB tree_builder CONFIGURE_DEPENDS ${trees}/*.cpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(runtime_tests ${sources} ../support/exercise.cpp ${tree_builder})
levelcook_set_options(runtime_tests)
set_target_properties(runtime_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(runtime_tests PRIVATE test_support)
add_test(NAME runtime COMMAND runtime_tests)
