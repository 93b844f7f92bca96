levelcook_add_folder(levelcook_bake STATIC USES levelcook_level levelcook_hash
                     LIBRARIES meshoptimizer::meshoptimizer)
