find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

levelcook_add_folder(levelcook_hash STATIC USES levelcook_base LIBRARIES ${XXHASH_LIBRARY})
target_include_directories(levelcook_hash SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
