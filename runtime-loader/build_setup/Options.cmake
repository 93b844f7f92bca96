# The compiler settings of every target of ours. None of them reaches a user's targets.
include_guard(GLOBAL)

option(LEVELCOOK_WERROR "Treat warnings as errors" OFF)

function(levelcook_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise)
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
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC does not align the stack for AVX on Windows (its bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  if(LEVELCOOK_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()
