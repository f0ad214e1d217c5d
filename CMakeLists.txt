cmake_minimum_required(VERSION 3.21...4.0)
project(cogas LANGUAGES CXX)

option(COGAS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)  # The unity build below already inlines across a game's files.

set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
include_directories(cpp)

# The engines are bit-exact, so the compiler may not fuse a * b + c into one rounding.
if(MSVC)
  add_compile_options(/fp:precise /utf-8 /bigobj /W3)
else()
  add_compile_options(-ffp-contract=off -Wall -Wextra)
endif()

if(COGAS_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# Each game is compiled as one unit, which is much faster than file by file.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cpp/*.cpp)
file(GLOB bindings RELATIVE ${PROJECT_SOURCE_DIR} cpp/bindings/*.cpp)
list(REMOVE_ITEM sources ${bindings})
add_library(games OBJECT ${sources})
set_target_properties(games PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "^cpp/([a-z_]+)/.*" "\\1" group ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

# The bindings only convert, and would take most of the build's time: they are one unit, lightly optimised.
pybind11_add_module(_core ${bindings} $<TARGET_OBJECTS:games>)
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
  target_compile_options(_core PRIVATE -O1)
endif()

install(TARGETS _core DESTINATION cogas)
