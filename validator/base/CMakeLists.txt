find_package(Iconv REQUIRED)
find_package(Utf8proc REQUIRED)

levelcook_add_folder(levelcook_base STATIC USES levelpack fmt::fmt
                     LIBRARIES Iconv::Iconv utf8proc::utf8proc)
set_target_properties(levelcook_base PROPERTIES EXPORT_NAME text_base)
target_include_directories(levelcook_base SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
