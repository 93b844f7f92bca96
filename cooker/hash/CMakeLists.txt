levelcook_add_folder(levelcook_hash STATIC USES levelcook_base)
target_include_directories(levelcook_hash SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
