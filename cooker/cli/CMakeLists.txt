levelcook_add_folder(levelcook PROGRAM NOT_HOT
                     LIBRARIES levelcook_project levelcook_reports levelpack_navigation CLI11::CLI11)
install(TARGETS levelcook)

if(WIN32)
  configure_file(windows.rc.in windows.rc @ONLY)
  target_sources(levelcook PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/windows.rc)

  # Each thread gets the stack that it has on Linux, for the deepest files. The shells leave `*` in
  # an argument to the program's C library.
  math(EXPR stack_bytes "8 << 20")
  if(MSVC)
    target_link_options(levelcook PRIVATE /MANIFEST:NO /STACK:${stack_bytes} setargv.obj)
  else()
    target_link_options(levelcook PRIVATE LINKER:--stack,${stack_bytes})
  endif()
endif()
