find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
include(${doctest_DIR}/doctest.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(crosstown_tests ${sources})
target_include_directories(crosstown_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(crosstown_tests PRIVATE crosstown_pipeline doctest::doctest hwy::hwy
                                              nlohmann_json::nlohmann_json PkgConfig::ebur128 PkgConfig::sndfile rapidcheck)
# The time goes into the engine, so the tests themselves are built for a quick compile.
target_compile_options(crosstown_tests PRIVATE -O0)
target_compile_definitions(crosstown_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           CROSSTOWN_PROGRAM="$<TARGET_FILE:crosstown>" CROSSTOWN_ROOT="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(crosstown_tests crosstown)
doctest_discover_tests(crosstown_tests)
