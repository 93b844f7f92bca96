# Assimp's importers. Left out are the formats that never reach it (glTF and Blender's), those that
# Debian leaves out too (C4D and M3D), and the two for engineers that take as long as all the rest.
set(left_out GLTF BLEND C4D M3D IFC STEP)
list(TRANSFORM left_out REPLACE ".+" "ASSIMP_BUILD_NO_\\0_IMPORTER")
set(unwanted "Export|FileWriter|/(Assjson|Blender|C4D|glTF2?|IFC|M3D|Pbrt|Step|STEPParser)/")

set(assimp ${SOURCES}/assimp)
add_sources(assimp assimp/code/*.cpp EXCEPT ${unwanted})
add_sources(assimp assimp/contrib/openddlparser/code/*.cpp minizip/ioapi.c minizip/unzip.c)

# levelcook never asks it for its version.
foreach(part GIT_COMMIT_HASH ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH
             ASSIMP_PACKAGE_VERSION)
  set(${part} 0)
endforeach()
configure_file(${assimp}/revision.h.in assimp/revision.h)

target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
                                          OPENDDLPARSER_BUILD OPENDDL_STATIC_LIBARY)
target_include_directories(assimp PRIVATE ${PROJECT_BINARY_DIR}/assimp ${headers}/minizip ${assimp}
                           ${assimp}/code ${assimp}/contrib ${assimp}/contrib/pugixml/src
                           ${assimp}/contrib/openddlparser/include)
target_precompile_headers(assimp PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:<assimp/BaseImporter.h$<ANGLE-R>;<assimp/DefaultLogger.hpp$<ANGLE-R>>"
  "$<$<COMPILE_LANGUAGE:CXX>:<assimp/scene.h$<ANGLE-R>;<assimp/Importer.hpp$<ANGLE-R>>")
target_link_libraries(assimp PRIVATE z)
install_as(assimp assimp)

# Each folder is compiled as one file, but for the files whose names clash with their neighbours'.
set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(files assimp SOURCES)
list(FILTER files EXCLUDE REGEX "FBXImporter|FBXParser|IRRMeshLoader|Subdivision|DefaultIO|DefaultLog")
foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder})
endforeach()
