# A game's own project, written against release 1. tests/system/test_release1.py builds it against
# today's installation. Nothing in this folder may change to suit a later levelpack.
cmake_minimum_required(VERSION 3.22)
project(release1_game LANGUAGES CXX)

find_package(levelpack 1.0 REQUIRED COMPONENTS text)

add_executable(walk_level examples/walk_level.cpp)
target_link_libraries(walk_level PRIVATE levelpack::levelpack)

add_executable(scene_host examples/scene_host.cpp)
target_link_libraries(scene_host PRIVATE levelpack::levelpack)

add_executable(draw_list draw_list.cpp)
target_link_libraries(draw_list PRIVATE levelpack::levelpack)

add_executable(save_again save_again.cpp)
target_link_libraries(save_again PRIVATE levelpack::text)
