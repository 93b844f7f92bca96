levelcook_add_folder(levelpack_format OBJECT)
target_include_directories(levelpack_format PRIVATE ../include)
