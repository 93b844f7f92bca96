find_package(assimp REQUIRED)
find_package(Bullet MODULE REQUIRED)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
find_package(Jolt QUIET)

add_library(peer_jolt STATIC peer_jolt.cpp) # apart, since Jolt's target sets instruction sets of its own
levelcook_set_options(peer_jolt)
target_compile_definitions(peer_jolt PRIVATE BENCH_HAS_JOLT=$<TARGET_EXISTS:Jolt::Jolt>)
target_link_libraries(peer_jolt PRIVATE levelpack $<TARGET_NAME_IF_EXISTS:Jolt::Jolt>)

add_executable(measure measure.cpp peer_embree.cpp peer_bullet.cpp)
levelcook_set_options(measure)
target_include_directories(measure SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(measure PRIVATE validator peer_jolt assimp::assimp ${EMBREE_LIBRARY} ${BULLET_LIBRARIES})
