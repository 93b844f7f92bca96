if(CMAKE_CROSSCOMPILING)
  find_package(Python3 3.10 COMPONENTS Development.Module QUIET)
else()
  find_package(Python3 3.10 COMPONENTS Interpreter Development.Module QUIET)
endif()
set(PYBIND11_NOPYTHON ON) # only its headers are wanted
find_package(pybind11 CONFIG QUIET)
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h HINTS ${pybind11_INCLUDE_DIR})
if(NOT Python3_FOUND OR NOT PYBIND11_INCLUDE_DIR)
  set(needs "Python 3.10 or later with its headers, and pybind11")
  if(SKBUILD)
    message(FATAL_ERROR "levelpack needs ${needs}; on Debian, install python3-dev and pybind11-dev")
  endif()
  message(STATUS "The Python module is left out: it needs ${needs}")
  return()
endif()

set(package ${CMAKE_BINARY_DIR}/python/levelpack)
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
Python3_add_library(levelpack_python MODULE WITH_SOABI ${sources})
levelcook_set_options(levelpack_python)
# pybind11's headers take most of each file's time, so files are compiled in batches.
set_target_properties(levelpack_python PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6
                                                  OUTPUT_NAME _native
                                                  LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
levelcook_include_root(root)
target_include_directories(levelpack_python PRIVATE ${root})
target_include_directories(levelpack_python SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
target_compile_definitions(levelpack_python PRIVATE
                           LEVELCOOK_VERSION="${LEVELCOOK_VERSION}"
                           LEVELPACK_HAS_TEXT=$<TARGET_EXISTS:levelpack_text>
                           LEVELPACK_HAS_NAVIGATION=$<TARGET_EXISTS:levelpack_navigation>)
target_link_libraries(levelpack_python PRIVATE levelpack $<TARGET_NAME_IF_EXISTS:levelpack_text>
                                               $<TARGET_NAME_IF_EXISTS:levelpack_navigation>)

# So that the build folder holds a whole package.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/levelpack
     levelpack/*.py levelpack/*.pyi levelpack/py.typed)
foreach(module IN LISTS modules)
  configure_file(levelpack/${module} ${package}/${module} COPYONLY)
endforeach()
