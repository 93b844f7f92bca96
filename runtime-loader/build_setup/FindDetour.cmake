# Defines Detour::Detour. Debian's package has no CMake files of its own.
find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Detour REQUIRED_VARS DETOUR_LIBRARY DETOUR_INCLUDE_DIR
                                  REASON_FAILURE_MESSAGE "on Debian, install librecast-dev")

if(Detour_FOUND AND NOT TARGET Detour::Detour)
  add_library(Detour::Detour UNKNOWN IMPORTED GLOBAL)
  set_target_properties(Detour::Detour PROPERTIES IMPORTED_LOCATION ${DETOUR_LIBRARY}
                                                  INTERFACE_INCLUDE_DIRECTORIES ${DETOUR_INCLUDE_DIR})
endif()
