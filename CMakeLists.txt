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

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cpp/*.cpp)
pybind11_add_module(_core ${sources})
target_include_directories(_core PRIVATE cpp)

# Each game is compiled as one unit, and so are its bindings. That is much faster than file by file.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^cpp/(bindings/)?[a-z]+" group ${source})
  string(MAKE_C_IDENTIFIER ${group} group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

# The engines are bit-exact, so the compiler may not fuse a * b + c into one rounding.
if(MSVC)
  target_compile_options(_core PRIVATE /fp:precise /utf-8 /bigobj /W3)
else()
  target_compile_options(_core PRIVATE -ffp-contract=off -Wall -Wextra)
endif()

if(COGAS_SANITIZE)
  target_compile_options(_core PRIVATE -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(_core PRIVATE -fsanitize=address,undefined)
endif()

install(TARGETS _core DESTINATION cogas)
