find_package(Bullet MODULE REQUIRED)
set(peers ${PROJECT_SOURCE_DIR}/build/peers) # scripts/bench installs them
find_package(embree 4 REQUIRED PATHS ${peers})
find_package(Jolt REQUIRED PATHS ${peers})

# Jolt's package chooses these by our configuration and not by its own, and they change its classes.
get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
if(configurations STREQUAL "DISTRIBUTION")
  list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endif()

# Apart, since Jolt's target sets instruction sets of its own.
add_library(peer_jolt STATIC peer_jolt.cpp)
levelcook_set_options(peer_jolt)
target_include_directories(peer_jolt PUBLIC ../..)
target_link_libraries(peer_jolt PRIVATE levelpack Jolt::Jolt)

set(CMAKE_UNITY_BUILD OFF) # the peers' headers clash
add_executable(measure measure.cpp measure_loading.cpp measure_queries.cpp measure_walk.cpp
                       measure_world.cpp peer_bullet.cpp peer_embree.cpp timing.cpp)
levelcook_set_options(measure)
target_include_directories(measure SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(measure PRIVATE levelcook_reports peer_jolt assimp::assimp
                                      embree ${BULLET_LIBRARIES})
# Embree needs the later C++ library that lies beside it. A zlib is there too, and no harm.
target_link_libraries(measure PRIVATE ${peers}/lib/libstdc++.so.6)
set_target_properties(measure PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${peers}/lib)
