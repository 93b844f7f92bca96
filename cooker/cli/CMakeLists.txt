find_package(CLI11 REQUIRED)

levelcook_add_folder(levelcook PROGRAM LIBRARIES levelcook_project levelcook_reports CLI11::CLI11)
install(TARGETS levelcook)
