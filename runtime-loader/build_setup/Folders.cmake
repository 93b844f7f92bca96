# Each source folder is one target, and includes are written from the repository's root.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/Options.cmake)

# Sets `result` to the folder that holds runtime-loader/. A game may have copied the runtime under
# another name: its private headers are then mirrored in the build folder, under the usual one.
function(levelcook_include_root result)
  get_filename_component(runtime ${CMAKE_CURRENT_FUNCTION_LIST_DIR} DIRECTORY)
  get_filename_component(root ${runtime} DIRECTORY)
  if(NOT runtime STREQUAL "${root}/runtime-loader")
    set(root ${PROJECT_BINARY_DIR}/include_root)
    file(GLOB_RECURSE headers RELATIVE ${runtime} ${runtime}/format/*.hpp ${runtime}/platform/*.hpp
                                                  ${runtime}/src/*.hpp ${runtime}/src/*.inl)
    foreach(header IN LISTS headers)
      configure_file(${runtime}/${header} ${root}/runtime-loader/${header} COPYONLY)
    endforeach()
  endif()
  set(${result} ${root} PARENT_SCOPE)
endfunction()

# levelcook_add_folder(<target> STATIC|SHARED|OBJECT|PROGRAM [USES <target>...]
#                      [LIBRARIES <library>...] [NOT_HOT])
#
# Makes a target of the .cpp files in and under the current folder. Of those named *_posix.cpp and
# *_windows.cpp, it takes this system's. USES names what its headers need too, and LIBRARIES what
# only its .cpp files do. A folder that is NOT_HOT only hands work on, and is compiled more quickly.
function(levelcook_add_folder target kind)
  cmake_parse_arguments(PARSE_ARGV 2 arg "NOT_HOT" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix[.]cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows[.]cpp$")
  endif()

  if(kind STREQUAL "PROGRAM")
    add_executable(${target} ${sources})
  else()
    add_library(${target} ${kind} ${sources})
  endif()
  levelcook_set_options(${target})
  if(arg_NOT_HOT AND NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-O1>)
  endif()
  levelcook_include_root(root)
  target_include_directories(${target} PRIVATE ${root})
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()
