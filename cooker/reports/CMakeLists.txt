levelcook_add_folder(levelcook_reports STATIC USES levelcook_job
                     LIBRARIES ZLIB::ZLIB utf8proc::utf8proc)
target_include_directories(levelcook_reports SYSTEM PRIVATE ${STB_INCLUDE_DIR})
levelcook_embed(levelcook_reports
                page_html page/web/page.html
                page_css page/web/page.css
                level_html page/web/level.html
                view_html page/web/view.html
                viewer_js page/web/*.js
                three_js ${THREE_JS_FILE}
                font_ttf ${FONT_FILE})
