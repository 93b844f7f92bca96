levelcook_add_folder(levelcook_json_schema STATIC USES levelcook_base levelpack_text)
target_include_directories(levelcook_json_schema SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR}
                                                                ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(levelcook_json_schema PRIVATE VALIJSON_USE_EXCEPTIONS=1)
levelcook_embed(levelcook_json_schema
                level_metadata_schema ../../schemas/level_metadata.schema.json
                levelcook_schema ../../schemas/levelcook.schema.json
                node_scene_schema ../../schemas/node_scene.schema.json)

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # Clang 19 rejects unused templates in the headers of RapidJSON 1.1 and valijson 1.0.
  set(late_parsing -fdelayed-template-parsing -Wno-unknown-warning-option
                   -Wno-delayed-template-parsing-in-cxx20)
  set_source_files_properties(compiled_schema.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                             COMPILE_OPTIONS "${late_parsing}")
endif()
