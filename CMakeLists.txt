cmake_minimum_required(VERSION 3.21...4.0)
project(cogas LANGUAGES CXX)

option(COGAS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/*.cpp)
pybind11_add_module(_core ${sources})
target_include_directories(_core PRIVATE cpp)

# The engines are bit-exact, so the compiler may not fuse a * b + c into one rounding.
if(MSVC)
  target_compile_options(_core PRIVATE /fp:precise /utf-8 /W3)
else()
  target_compile_options(_core PRIVATE -ffp-contract=off -Wall -Wextra)
endif()

if(COGAS_SANITIZE)
  target_compile_options(_core PRIVATE -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(_core PRIVATE -fsanitize=address,undefined)
endif()

install(TARGETS _core DESTINATION cogas)
