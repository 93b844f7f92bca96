levelcook_add_folder(levelcook_job STATIC NOT_HOT USES validator levelcook_cache levelcook_bake
                     levelcook_navmesh)
