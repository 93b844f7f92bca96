# levelcook_add_packs(<target> SOURCES <level folder or scene>...
#                     [ROOT <folder>] [OUTPUT_DIRECTORY <folder>] [OPTIONS <flag>...])
#
# Adds a target, built by default, with one rule for each pack. A pack is cooked again only when a
# file that it was made from changes. ROOT is the project root, by default the current source
# folder, and sources are relative to it. The packs mirror the sources under OUTPUT_DIRECTORY, by
# default `cooked` in the current build folder.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(levelcook_add_packs target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ROOT;OUTPUT_DIRECTORY" "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "levelcook_add_packs(${target}) takes SOURCES, and optionally ROOT, "
                        "OUTPUT_DIRECTORY and OPTIONS")
  endif()
  get_filename_component(root "${arg_ROOT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY cooked)
  endif()
  get_filename_component(output "${arg_OUTPUT_DIRECTORY}" ABSOLUTE
                         BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  if(TARGET levelcook)
    set(program levelcook)
  else()
    find_program(LEVELCOOK_EXECUTABLE levelcook REQUIRED)
    set(program "${LEVELCOOK_EXECUTABLE}")
  endif()

  set(packs)
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${root}")
    file(RELATIVE_PATH name "${root}" "${source}")
    if(NOT IS_DIRECTORY "${source}")
      cmake_path(REMOVE_EXTENSION name LAST_ONLY)
    endif()
    set(pack "${output}/${name}.lpak")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${name}.d")
    add_custom_command(
      OUTPUT "${pack}"
      COMMAND "${program}" cook "${source}" --root "${root}" -o "${pack}" --depfile "${depfile}"
              --cache-dir "${CMAKE_BINARY_DIR}/levelcook-cache" ${arg_OPTIONS}
      DEPENDS "${program}"
      DEPFILE "${depfile}"
      COMMENT "Cooking ${name}"
      VERBATIM)
    list(APPEND packs "${pack}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${packs})
endfunction()

cmake_policy(POP)
