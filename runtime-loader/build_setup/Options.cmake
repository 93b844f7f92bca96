# The compiler settings of every target of ours. None of them reaches a user's targets.
include_guard(GLOBAL)

option(LEVELCOOK_WERROR "Treat warnings as errors" OFF)

function(levelcook_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
  if(MSVC) # clang-cl too
    target_compile_options(${target} PRIVATE
                           "$<$<COMPILE_LANGUAGE:CXX>:/W3;/utf-8;/fp:precise;/permissive-;/bigobj>")
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
      target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:/clang:-ffp-contract=off>)
    else()
      target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:/Zc:preprocessor>)
    endif()
    return()
  endif()
  # Packs and hits must not depend on whether a processor fuses a multiply with an add.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
                                           -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 raises these from inside the standard library when it optimises (its bugs 105329 and
    # 80635).
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized
                                             -Wno-missing-field-initializers)
  else()
    # libstdc++ 12's own stable_sort uses what it has deprecated.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations
                                             -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
    # The x87 unit keeps more digits than a float has, and so gets other results.
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC does not align the stack for AVX on Windows (its bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  if(LEVELCOOK_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()
