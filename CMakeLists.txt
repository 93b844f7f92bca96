cmake_minimum_required(VERSION 3.22)
include(runtime-loader/build_setup/Version.cmake)
project(levelcook VERSION ${LEVELCOOK_VERSION} LANGUAGES CXX
        DESCRIPTION "Checks game levels and cooks them into memory-mapped packs")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/scripts/cmake)

# Under pip, the module reads text scenes where the machine has the libraries for that.
set(text_by_default OFF)
if(SKBUILD)
  find_package(fmt QUIET)
  find_package(Iconv QUIET)
  find_package(Utf8proc QUIET)
  find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h)
  if(fmt_FOUND AND Iconv_FOUND AND Utf8proc_FOUND AND RAPIDJSON_INCLUDE_DIR)
    set(text_by_default ON)
  else()
    message(WARNING "Without fmt, RapidJSON, utf8proc and iconv, "
                    "levelpack.SceneManager will load packs only")
  endif()
endif()

# Under add_subdirectory or FetchContent, only the runtime is built unless these are turned on.
option(LEVELCOOK_COOKER "Build the levelcook program" ${PROJECT_IS_TOP_LEVEL})
option(LEVELCOOK_TEXT "Build levelpack::text, which reads text scenes" ${text_by_default})
option(LEVELCOOK_PYTHON_MODULE "Build the Python module, where pybind11 is installed"
       ${PROJECT_IS_TOP_LEVEL})
option(LEVELCOOK_TESTS "Build the tests" OFF)
option(LEVELCOOK_BENCHMARKS "Build the benchmarks" OFF)
option(LEVELCOOK_FUZZERS "Build the libFuzzer targets (Clang)" OFF)
option(LEVELPACK_EXAMPLES "Build the example games" ${PROJECT_IS_TOP_LEVEL})
option(LEVELPACK_INSTALL "Install the library and its CMake package" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  # -O2 is as fast here, and quicker to build.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()
endif()

if(LEVELCOOK_COOKER)
  enable_language(C) # Assimp's package looks for C libraries
endif()

include(GNUInstallDirs)
include(scripts/cmake/Embed.cmake)
include(scripts/cmake/LevelcookPacks.cmake)

add_subdirectory(runtime-loader)
if(LEVELCOOK_COOKER OR LEVELCOOK_TEXT)
  add_subdirectory(validator)
endif()
if(LEVELCOOK_COOKER)
  add_subdirectory(cooker)
  include(scripts/cmake/Packaging.cmake)
endif()
if(LEVELCOOK_PYTHON_MODULE)
  add_subdirectory(runtime-loader/python)
endif()
if(LEVELCOOK_TESTS OR LEVELCOOK_BENCHMARKS OR LEVELCOOK_FUZZERS)
  enable_testing()
  add_subdirectory(tests)
endif()
