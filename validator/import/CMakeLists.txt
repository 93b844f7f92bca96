levelcook_add_folder(levelcook_import STATIC USES levelcook_base
                     LIBRARIES assimp::assimp meshoptimizer::meshoptimizer draco::draco)
target_include_directories(levelcook_import SYSTEM PRIVATE ${STB_INCLUDE_DIR})
levelcook_embed(levelcook_import bam_to_glb bam_to_glb.py)
