add_executable(c_api_test c_api_test.c)
set_target_properties(c_api_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
if(NOT MSVC)
  target_compile_options(c_api_test PRIVATE -Wall -Wextra -Wpedantic -Wconversion
                                            $<$<BOOL:${LEVELCOOK_WERROR}>:-Werror>)
  target_link_libraries(c_api_test PRIVATE m)
endif()
target_link_libraries(c_api_test PRIVATE levelpack::c)
# So that a sanitizer among the C++ flags brings its library.
set_target_properties(c_api_test PROPERTIES LINKER_LANGUAGE CXX)
add_test(NAME c_api COMMAND c_api_test ${PROJECT_SOURCE_DIR}/fixtures/packs/furnished/gatehouse.lpak)
