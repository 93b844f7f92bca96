levelcook_add_folder(levelcook_playtest STATIC USES levelcook_level LIBRARIES ${RECAST_LIBRARY})
target_include_directories(levelcook_playtest SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
