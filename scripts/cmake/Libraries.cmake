# Finds every library of the text reader and of the cooker, as Debian, vcpkg or conda-forge has it.
# Sets `missing_for_text` and `missing_for_cooker` to the Debian packages of those that are not here.
set(missing_for_text)
set(missing_for_cooker)

# Each of these notes in `list` what it does not find.
macro(need_package list package debian_name)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND ${list} ${debian_name})
  endif()
endmacro()

# Sets <name>_INCLUDE_DIR. Further arguments go to `find_path`.
macro(need_header list name header debian_name)
  find_path(${name}_INCLUDE_DIR ${header} ${ARGN})
  if(NOT ${name}_INCLUDE_DIR)
    list(APPEND ${list} ${debian_name})
  endif()
endmacro()

need_package(missing_for_text fmt libfmt-dev)
need_package(missing_for_text Utf8proc libutf8proc-dev)
need_header(missing_for_text RAPIDJSON rapidjson/reader.h rapidjson-dev)
set(missing_for_cooker ${missing_for_text})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT LEVELCOOK_COOKER)
  return()
endif()

# Assimp's package ends the whole run when one of the libraries that it looks for is absent.
enable_language(C)
need_package(missing_for_cooker ZLIB zlib1g-dev)
need_package(missing_for_cooker draco libdraco-dev)
if(ZLIB_FOUND AND draco_FOUND)
  need_package(missing_for_cooker assimp libassimp-dev)
elseif(NOT TARGET assimp::assimp)
  list(APPEND missing_for_cooker libassimp-dev)
endif()
need_package(missing_for_cooker CLI11 libcli11-dev)
need_package(missing_for_cooker meshoptimizer libmeshoptimizer-dev)
need_header(missing_for_cooker STB stb_image.h libstb-dev PATH_SUFFIXES stb)
need_header(missing_for_cooker VALIJSON valijson/validator.hpp libvalijson-dev)
need_header(missing_for_cooker XXHASH xxhash.h libxxhash-dev)
need_header(missing_for_cooker RECAST Recast.h librecast-dev PATH_SUFFIXES recastnavigation)
find_library(RECAST_LIBRARY Recast)
need_package(missing_for_cooker Detour librecast-dev)
list(REMOVE_DUPLICATES missing_for_cooker)

# The report carries these two inside it. They are the same for every system, and where no package
# has them, `npm ci --prefix scripts/npm` brings them.
macro(need_data name file debian_name)
  find_file(${name}_FILE ${file} PATHS ${ARGN} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${name}_FILE)
    list(APPEND missing_for_cooker ${debian_name})
  endif()
endmacro()
set(from_npm ${PROJECT_SOURCE_DIR}/scripts/npm/node_modules)
need_data(THREE_JS three.min.js libjs-three
          /usr/share/javascript/three ${from_npm}/three/build)
need_data(FONT DejaVuSans.ttf fonts-dejavu-core
          /usr/share/fonts/truetype/dejavu ${from_npm}/dejavu-fonts-ttf/ttf)
