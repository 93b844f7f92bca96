find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)

levelcook_add_folder(levelcook_import STATIC USES levelcook_base
                     LIBRARIES assimp::assimp meshoptimizer::meshoptimizer ${DRACO_LIBRARY})
target_include_directories(levelcook_import SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
levelcook_embed(levelcook_import bam_to_glb bam_to_glb.py)
