# What pip, `cmake --install` and `cpack` add to the targets' own rules.
if(SKBUILD)
  # pyproject.toml takes this component, and names the rest.
  install(TARGETS levelpack_python DESTINATION levelpack COMPONENT wheel)
  if(LEVELCOOK_COOKER)
    install(TARGETS levelcook DESTINATION levelpack/_cooker COMPONENT wheel)
  else()
    # pip hides what a build prints, so the command says it.
    list(JOIN missing_for_cooker " " packages)
    file(WRITE ${PROJECT_BINARY_DIR}/missing.txt "${packages}")
    install(FILES ${PROJECT_BINARY_DIR}/missing.txt DESTINATION levelpack/_cooker COMPONENT wheel)
  endif()
  return()
endif()

install(DIRECTORY schemas scripts/bazel DESTINATION ${CMAKE_INSTALL_DATADIR}/levelcook)
install(FILES scripts/cmake/LevelcookPacks.cmake scripts/cmake/FindUtf8proc.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/levelpack)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The levelcook maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libutf8proc-dev")
include(CPack)
