# The libraries that levelcook.exe links, from the sources of the very packages that Linux's program
# uses, so that the two cook the same bytes. SOURCES has a folder for each.
#
# Their own build files would compile exporters, encoders and tools as well, one file at a time.
cmake_minimum_required(VERSION 3.22)
project(windows_libraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w -O1 -ffp-contract=off -fno-strict-aliasing -Wa,-mbig-obj)
add_compile_definitions(NDEBUG)

# Debian's headers are the same for every system. A copy keeps them apart from those of its libc.
set(headers ${PROJECT_BINARY_DIR}/include)
foreach(name CLI assimp draco fmt meshoptimizer.h minizip rapidjson recastnavigation stb
             utf8cpp/utf8 utf8cpp/utf8.h utf8proc.h valijson xxhash.h)
  file(GLOB found /usr/include/${name})
  file(COPY ${found} DESTINATION ${headers} FOLLOW_SYMLINK_CHAIN PATTERN draco_features.h EXCLUDE)
endforeach()
include_directories(${headers})
install(DIRECTORY ${headers}/ TYPE INCLUDE)

# Lets `find_package(<package>)` give <package>::<target>.
function(install_as package target)
  install(TARGETS ${target} EXPORT ${package} INCLUDES DESTINATION include)
  install(EXPORT ${package} NAMESPACE ${package}:: FILE ${package}Config.cmake
          DESTINATION lib/cmake/${package})
endfunction()

# add_sources(<target> <glob>... [EXCEPT <regex>]), from SOURCES.
function(add_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${SOURCES}/ OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE files RELATIVE ${SOURCES} ${globs})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  list(TRANSFORM files PREPEND ${SOURCES}/)
  if(NOT TARGET ${target})
    add_library(${target} STATIC)
  endif()
  target_sources(${target} PRIVATE ${files})
endfunction()

add_library(CLI11 INTERFACE)
install_as(CLI11 CLI11)

add_sources(fmt fmtlib/src/format.cc)
install_as(fmt fmt)

add_sources(meshoptimizer meshoptimizer/src/*.cpp)
install_as(meshoptimizer meshoptimizer)

foreach(part Recast Detour)
  add_sources(${part} recastnavigation/${part}/Source/*.cpp)
  target_include_directories(${part} PRIVATE ${headers}/recastnavigation)
  target_compile_options(${part} PRIVATE -include ${PROJECT_SOURCE_DIR}/stable_qsort.hpp)
  install(TARGETS ${part})
endforeach()

add_sources(utf8proc utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
install(TARGETS utf8proc)

include(Draco.cmake)
include(Assimp.cmake)
