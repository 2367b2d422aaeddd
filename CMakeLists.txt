cmake_minimum_required(VERSION 3.25)
set(version_header ${CMAKE_CURRENT_SOURCE_DIR}/engine/include/crosstown/version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} version REGEX "define CROSSTOWN_VERSION_STRING")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(crosstown VERSION ${version} LANGUAGES CXX)

include(CMakeDependentOption)
option(CROSSTOWN_CLI "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CROSSTOWN_CITY "Let the library simulate a city, as the program must" ON "NOT CROSSTOWN_CLI" ON)
cmake_dependent_option(CROSSTOWN_CITY_MUSIC "Let the library make music of traffic" ON "NOT CROSSTOWN_CLI" ON)
cmake_dependent_option(CROSSTOWN_TESTS "Build the tests, which run that program" ${PROJECT_IS_TOP_LEVEL} CROSSTOWN_CLI OFF)
set(CROSSTOWN_GODOT "" CACHE FILEPATH "A Godot editor, with whose interface the add-on's library is built")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# A parent project with no build type still needs an engine that keeps up.
add_compile_options($<$<CONFIG:>:-O2>)

# A fused multiply-add rounds once where separate operations round twice, so output would depend on the CPU.
# The g++ vectoriser fuses even with contraction off; SIMD is written with Highway instead.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-tree-vectorize -fno-math-errno)
if(MINGW)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    message(FATAL_ERROR "MinGW needs g++ 13 or later, since earlier ones may spoil a path that has an accent.")
  endif()
  # g++ for Windows spills AVX registers with aligned moves to a stack that it does not align.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
  # So that the program and the DLL need only what comes with Windows.
  add_link_options(-static)
endif()
include(scripts/dependencies.cmake)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor
                    -Wno-sign-conversion -Wno-missing-field-initializers)
if(EMSCRIPTEN)
  # Indices are 64-bit integers here as everywhere, but size_t has 32 bits.
  add_compile_options(-Wno-shorten-64-to-32)
endif()

# Joining each library into one file makes the build several times as quick. scripts/check-alone sees that no
# file relies on it.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(engine)

if(CROSSTOWN_CLI)
  add_subdirectory(cli)
endif()
if(CROSSTOWN_GODOT)
  add_subdirectory(engine/bindings/godot)
endif()
if(EMSCRIPTEN)
  add_subdirectory(engine/bindings/web)
else()
  include(scripts/package.cmake)
endif()

if(CROSSTOWN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
