find_package(fmt REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

# levelpack::text: diagnostics, JSON and the text scene formats. No Assimp, so an editor can link it beside levelpack.
file(GLOB text_sources CONFIGURE_DEPENDS diagnostics/*.cpp files/*.cpp json/*.cpp scene/*.cpp world/transforms.cpp)
file(GLOB cook_only CONFIGURE_DEPENDS json/schema*.cpp scene/read_scene.cpp scene/scene_models.cpp)
list(REMOVE_ITEM text_sources ${cook_only})
add_library(levelpack_text STATIC ${text_sources})
add_library(levelpack::text ALIAS levelpack_text)
levelcook_set_options(levelpack_text)
set_target_properties(levelpack_text PROPERTIES EXPORT_NAME text)
target_include_directories(levelpack_text PRIVATE . PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(levelpack_text SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(levelpack_text PUBLIC levelpack PRIVATE $<BUILD_INTERFACE:levelpack_internals> fmt::fmt)

if(NOT LEVELCOOK_COOKER)
  return()
endif()

install(TARGETS levelpack_text EXPORT levelpackTextTargets)
install(EXPORT levelpackTextTargets NAMESPACE levelpack:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/levelpack)
install(DIRECTORY include/ TYPE INCLUDE)

enable_language(C) # Assimp's package looks for C libraries
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp REQUIRED)
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${text_sources})
add_library(validator STATIC ${sources})
levelcook_set_options(validator)
levelcook_embed(validator level_metadata_schema ../schemas/level_metadata.schema.json
                levelcook_schema ../schemas/levelcook.schema.json bam_to_glb model/bam_to_glb.py)
target_include_directories(validator PUBLIC .)
target_include_directories(validator SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${VALIJSON_INCLUDE_DIR}
                                                    ${DRACO_INCLUDE_DIR} ${RECAST_INCLUDE_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # Clang 19 rejects unused templates in the headers of RapidJSON 1.1 and valijson 1.0.
  set_source_files_properties(json/schema_verdict.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
                              "-fdelayed-template-parsing;-Wno-unknown-warning-option;-Wno-delayed-template-parsing-in-cxx20")
endif()
target_compile_definitions(validator PRIVATE VALIJSON_USE_EXCEPTIONS=1)
target_link_libraries(validator PUBLIC levelpack_text levelpack_internals fmt::fmt
                      PRIVATE assimp::assimp meshoptimizer::meshoptimizer ${DRACO_LIBRARY} ${RECAST_LIBRARY})
