# Appends to `source` the array <name>_bytes, and sets `view` to a string_view of it.
function(levelcook_embed_bytes name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(SIZE "${file}" size)
  file(READ "${file}" bytes HEX)
  # An array, since MSVC refuses a long string.
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  set(source "${source}constexpr char ${name}_bytes[]{${bytes}};\n" PARENT_SCOPE)
  set(view "std::string_view(${name}_bytes, ${size})" PARENT_SCOPE)
endfunction()

# levelcook_embed(target name file ...): defines each levelcook::embedded::<name> as the content of
# its file. For a pattern with `*`, it is a span of pairs: each file's name and its content.
function(levelcook_embed target)
  set(source "#include <span>\n#include <string_view>\n#include <utility>\n")
  string(APPEND source "namespace levelcook::embedded {\n"
                       "using File = std::pair<std::string_view, std::string_view>;\n")
  while(ARGN)
    list(POP_FRONT ARGN name path)
    get_filename_component(path "${path}" ABSOLUTE)
    if(NOT path MATCHES "[*]")
      levelcook_embed_bytes(${name} "${path}")
      string(APPEND source "extern const std::string_view ${name} = ${view};\n")
      continue()
    endif()

    set(pairs "")
    file(GLOB files CONFIGURE_DEPENDS "${path}")
    foreach(file IN LISTS files)
      get_filename_component(file_name "${file}" NAME)
      string(MAKE_C_IDENTIFIER "${name}_${file_name}" identifier)
      levelcook_embed_bytes(${identifier} "${file}")
      string(APPEND pairs "{\"${file_name}\", ${view}},")
    endforeach()
    string(APPEND source "constexpr File ${name}_files[]{${pairs}};\n"
                         "extern const std::span<const File> ${name}(${name}_files);\n")
  endwhile()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp")
  file(CONFIGURE OUTPUT "${output}" CONTENT "${source}}\n" @ONLY)
  target_sources(${target} PRIVATE "${output}")
endfunction()
