cmake_minimum_required(VERSION 3.25)
project(crosstown VERSION 0.2.0 LANGUAGES CXX)

include(CMakeDependentOption)
option(CROSSTOWN_CLI "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CROSSTOWN_TESTS "Build the tests, which run that program" ${PROJECT_IS_TOP_LEVEL} CROSSTOWN_CLI OFF)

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
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor
                    -Wno-sign-conversion -Wno-missing-field-initializers)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(ebur128 REQUIRED IMPORTED_TARGET libebur128)
# The C build of Lua would skip destructors on an error.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(mpg123 REQUIRED IMPORTED_TARGET libmpg123)
pkg_check_modules(ogg REQUIRED IMPORTED_TARGET ogg)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_subdirectory(engine)

if(CROSSTOWN_CLI)
  add_subdirectory(cli)
endif()
include(scripts/package.cmake)

if(CROSSTOWN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
