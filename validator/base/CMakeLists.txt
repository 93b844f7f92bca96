levelcook_add_folder(levelcook_base STATIC USES levelpack fmt::fmt LIBRARIES utf8proc::utf8proc)
target_include_directories(levelcook_base SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
