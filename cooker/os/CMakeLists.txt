levelcook_add_folder(levelcook_os STATIC LIBRARIES levelpack)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(levelcook_os INTERFACE LINKER:--build-id) # build_identity() reads it
endif()
