# Defines utf8proc::utf8proc. Debian's package has no CMake files of its own.
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
find_library(UTF8PROC_LIBRARY NAMES utf8proc utf8proc_static)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Utf8proc REQUIRED_VARS UTF8PROC_LIBRARY UTF8PROC_INCLUDE_DIR
                                  REASON_FAILURE_MESSAGE "on Debian, install libutf8proc-dev")

if(Utf8proc_FOUND AND NOT TARGET utf8proc::utf8proc)
  add_library(utf8proc::utf8proc UNKNOWN IMPORTED)
  # With that definition, Windows links its functions from either kind of library.
  set_target_properties(utf8proc::utf8proc PROPERTIES
                        IMPORTED_LOCATION ${UTF8PROC_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${UTF8PROC_INCLUDE_DIR}
                        INTERFACE_COMPILE_DEFINITIONS UTF8PROC_STATIC)
endif()
