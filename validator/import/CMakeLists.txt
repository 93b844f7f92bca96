find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)

levelcook_add_folder(levelcook_import STATIC USES levelcook_base
                     LIBRARIES assimp::assimp meshoptimizer::meshoptimizer ${DRACO_LIBRARY}
                               ${STB_LIBRARY})
target_include_directories(levelcook_import SYSTEM PRIVATE ${DRACO_INCLUDE_DIR} ${STB_INCLUDE_DIR})
levelcook_embed(levelcook_import bam_to_glb bam_to_glb.py)
