levelcook_add_folder(levelpack_text STATIC USES levelpack LIBRARIES levelcook_base)
add_library(levelpack::text ALIAS levelpack_text)
set_target_properties(levelpack_text PROPERTIES EXPORT_NAME text)
target_include_directories(levelpack_text PUBLIC
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
