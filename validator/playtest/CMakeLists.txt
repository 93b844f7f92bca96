find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

levelcook_add_folder(levelcook_playtest STATIC USES levelcook_level LIBRARIES ${RECAST_LIBRARY})
target_include_directories(levelcook_playtest SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
