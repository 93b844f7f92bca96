# A project of its own, in C alone, for an installed levelpack. On Debian it needs libglfw3-dev,
# libepoxy-dev and libstb-dev.
cmake_minimum_required(VERSION 3.22)
project(walk_gl LANGUAGES C)

find_package(levelpack REQUIRED)
find_package(glfw3 REQUIRED)
find_library(EPOXY_LIBRARY epoxy REQUIRED)
find_path(EPOXY_INCLUDE_DIR epoxy/gl.h REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

add_executable(walk_gl walk_gl.c renderer.c)
set_target_properties(walk_gl PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(walk_gl SYSTEM PRIVATE ${EPOXY_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_link_libraries(walk_gl PRIVATE levelpack::c glfw ${EPOXY_LIBRARY} $<$<BOOL:${UNIX}>:m>)
