find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
include(${doctest_DIR}/doctest.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(extension|fuzz|released/0.1)/")
add_executable(crosstown_tests ${sources})
target_include_directories(crosstown_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(crosstown_tests PRIVATE crosstown_tools doctest::doctest hwy::hwy
                                              nlohmann_json::nlohmann_json PkgConfig::ebur128 PkgConfig::sndfile rapidcheck)
# The time goes into the engine, so the tests themselves are built for a quick compile.
target_compile_options(crosstown_tests PRIVATE -O0)
target_compile_definitions(crosstown_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           CROSSTOWN_PROGRAM="$<TARGET_FILE:crosstown>" CROSSTOWN_ROOT="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/main.cpp support/real_time.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_definitions(crosstown_tests PRIVATE CROSSTOWN_SANITIZED)
endif()
add_dependencies(crosstown_tests crosstown)
# The limit is far above any test's time. It makes one that hangs fail by name.
doctest_discover_tests(crosstown_tests PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "MESSAGE: skipped")

# These link the engine with none of the city, and extend it as a game's programmer would.
file(GLOB sources CONFIGURE_DEPENDS extension/*.cpp)
add_executable(extension_tests ${sources} support/main.cpp)
target_link_libraries(extension_tests PRIVATE crosstown_music doctest::doctest)
target_compile_options(extension_tests PRIVATE -O0)
target_compile_definitions(extension_tests PRIVATE CROSSTOWN_ROOT="${PROJECT_SOURCE_DIR}")
doctest_discover_tests(extension_tests PROPERTIES TIMEOUT 600)

# The example program as it was released. Its test compares what it plays.
add_executable(released_example released/0.1/example.cpp)
target_link_libraries(released_example PRIVATE crosstown::engine)
add_dependencies(crosstown_tests released_example)
target_compile_definitions(crosstown_tests PRIVATE CROSSTOWN_RELEASED_EXAMPLE="$<TARGET_FILE:released_example>")

# The fuzz targets are always compiled, so that they cannot rot. scripts/fuzz links and runs them.
option(CROSSTOWN_FUZZ "Link the fuzz targets with libFuzzer" OFF)
foreach(reader scenario event_log timing_log midi sfz soundfont audio)
  if(CROSSTOWN_FUZZ)
    add_executable(fuzz_${reader} fuzz/${reader}.cpp)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${reader} OBJECT fuzz/${reader}.cpp)
    target_compile_options(fuzz_${reader} PRIVATE -O0)
  endif()
  target_link_libraries(fuzz_${reader} PRIVATE crosstown_tools)
endforeach()
