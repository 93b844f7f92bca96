levelcook_add_folder(levelcook_import STATIC USES levelcook_base
                     LIBRARIES assimp::assimp meshoptimizer::meshoptimizer draco::draco ZLIB::ZLIB)
target_include_directories(levelcook_import SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set(export ${PROJECT_SOURCE_DIR}/scripts/blender/levelcook/export)
levelcook_embed(levelcook_import bam_to_glb bam_to_glb.py blender_launcher ${export}/launcher.py
                blender_export ${export}/*.py)
