# These two are levelpack::text. They need no Assimp, so an editor can link them beside levelpack.
add_subdirectory(base)
add_subdirectory(scene_text)
if(NOT LEVELCOOK_COOKER)
  return()
endif()

if(LEVELPACK_INSTALL)
  install(TARGETS levelpack_text EXPORT levelpackTextTargets)
  install(EXPORT levelpackTextTargets NAMESPACE levelpack::
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/levelpack)
  install(DIRECTORY scene_text/include/ TYPE INCLUDE)
endif()

add_subdirectory(json_schema)
add_subdirectory(import)
add_subdirectory(level)
add_subdirectory(rules)
add_subdirectory(playtest)

add_library(validator INTERFACE)
target_link_libraries(validator INTERFACE levelcook_rules levelcook_playtest)
