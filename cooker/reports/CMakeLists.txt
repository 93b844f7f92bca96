levelcook_add_folder(levelcook_reports STATIC USES levelcook_job)
target_include_directories(levelcook_reports SYSTEM PRIVATE ${STB_INCLUDE_DIR})
levelcook_embed(levelcook_reports
                report_html page/report.html
                report_css page/report.css
                map_js page/map.js
                report_js page/report.js)
