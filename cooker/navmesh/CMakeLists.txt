levelcook_add_folder(levelcook_navmesh STATIC USES levelcook_bake levelcook_playtest
                     LIBRARIES levelpack_navigation ${RECAST_LIBRARY})
target_include_directories(levelcook_navmesh SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
