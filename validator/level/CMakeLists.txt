levelcook_add_folder(levelcook_level STATIC
                     USES levelpack_text levelcook_json_schema levelcook_import)
