levelcook_add_folder(levelpack_text STATIC USES levelpack LIBRARIES fmt::fmt utf8proc::utf8proc)
add_library(levelpack::text ALIAS levelpack_text)
set_target_properties(levelpack_text PROPERTIES EXPORT_NAME text)
target_include_directories(levelpack_text PUBLIC
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# An editor links, installs and exports one file, so base/ goes into it.
target_sources(levelpack_text PRIVATE $<TARGET_OBJECTS:levelcook_base>)
