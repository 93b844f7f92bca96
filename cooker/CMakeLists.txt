add_compile_definitions(LEVELCOOK_VERSION="${PROJECT_VERSION}")

add_subdirectory(os)
add_subdirectory(hash)
add_subdirectory(cache)
add_subdirectory(bake)
add_subdirectory(navmesh)
add_subdirectory(job)
add_subdirectory(project)
add_subdirectory(reports)
add_subdirectory(cli)

add_library(cooker INTERFACE)
target_link_libraries(cooker INTERFACE levelcook_project levelcook_reports)
