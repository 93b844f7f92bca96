find_package(Bullet MODULE REQUIRED)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
find_package(Jolt QUIET)
if(TARGET Jolt::Jolt)
  # Its package chooses these by our configuration and not by its own, and they change its classes.
  get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  if(configurations STREQUAL "DISTRIBUTION")
    list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
  endif()
endif()

# Apart, since Jolt's target sets instruction sets of its own.
add_library(peer_jolt STATIC peer_jolt.cpp)
levelcook_set_options(peer_jolt)
target_include_directories(peer_jolt PUBLIC ../..)
target_compile_definitions(peer_jolt PRIVATE BENCH_HAS_JOLT=$<TARGET_EXISTS:Jolt::Jolt>)
target_link_libraries(peer_jolt PRIVATE levelpack $<TARGET_NAME_IF_EXISTS:Jolt::Jolt>)

set(CMAKE_UNITY_BUILD OFF) # the peers' headers clash
add_executable(measure measure.cpp measure_loading.cpp measure_queries.cpp measure_world.cpp
                       peer_bullet.cpp peer_embree.cpp timing.cpp)
levelcook_set_options(measure)
target_include_directories(measure SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(measure PRIVATE levelcook_reports peer_jolt assimp::assimp
                                      ${EMBREE_LIBRARY} ${BULLET_LIBRARIES})
