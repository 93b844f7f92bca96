levelcook_add_folder(levelpack_platform OBJECT)
target_include_directories(levelpack_platform PRIVATE ../include)
