levelcook_add_folder(levelpack_c SHARED LIBRARIES levelpack)
add_library(levelpack::c ALIAS levelpack_c)
set_target_properties(levelpack_c PROPERTIES EXPORT_NAME c DEFINE_SYMBOL LPK_BUILDING SOVERSION 1
                                             INTERFACE_COMPILE_FEATURES "")
target_include_directories(levelpack_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(levelpack_c PRIVATE LEVELCOOK_VERSION="${LEVELCOOK_VERSION}")
if(WIN32)
  set_target_properties(levelpack_c PROPERTIES PREFIX "")
endif()
if(NOT CMAKE_LIBRARY_OUTPUT_DIRECTORY)
  set_target_properties(levelpack_c PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(LEVELPACK_INSTALL)
  install(TARGETS levelpack_c EXPORT levelpackTargets)
  install(DIRECTORY include/ TYPE INCLUDE)
endif()
