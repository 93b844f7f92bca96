# levelcook_embed(target name file ...): defines each levelcook::embedded::<name> as the content of
# its file.
function(levelcook_embed target)
  set(source "#include <string_view>\nnamespace levelcook::embedded {\n")
  while(ARGN)
    list(POP_FRONT ARGN name file)
    get_filename_component(file "${file}" ABSOLUTE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(SIZE "${file}" size)
    file(READ "${file}" bytes HEX)
    # An array, since MSVC refuses a long string.
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND source "constexpr char ${name}_bytes[]{${bytes}};\n"
                         "extern const std::string_view ${name}(${name}_bytes, ${size});\n")
  endwhile()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp")
  file(CONFIGURE OUTPUT "${output}" CONTENT "${source}}\n" @ONLY)
  target_sources(${target} PRIVATE "${output}")
endfunction()
