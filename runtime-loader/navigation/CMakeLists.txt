levelcook_add_folder(levelpack_navigation STATIC USES levelpack Detour::Detour)
add_library(levelpack::navigation ALIAS levelpack_navigation)
set_target_properties(levelpack_navigation PROPERTIES EXPORT_NAME navigation)
target_include_directories(levelpack_navigation PUBLIC
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

if(LEVELPACK_INSTALL)
  install(TARGETS levelpack_navigation EXPORT levelpackNavigationTargets)
  install(EXPORT levelpackNavigationTargets NAMESPACE levelpack:: DESTINATION ${package_dir})
  install(FILES ../build_setup/FindDetour.cmake DESTINATION ${package_dir})
  install(DIRECTORY include/ TYPE INCLUDE)
endif()
