# Each folder is a library. USES is the table of allowed includes, which scripts/check-includes enforces.
function(add_module name)
  cmake_parse_arguments(module "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(crosstown_${name} STATIC ${sources})
  target_include_directories(crosstown_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} include)
  if(NOT name STREQUAL "core")
    list(APPEND module_USES core)
  endif()
  list(TRANSFORM module_USES PREPEND crosstown_)
  target_link_libraries(crosstown_${name} PUBLIC ${module_USES} fmt::fmt PRIVATE ${module_LIBRARIES})
endfunction()

add_module(core LIBRARIES PkgConfig::sleef nlohmann_json::nlohmann_json)
add_module(theory)
add_module(events LIBRARIES nlohmann_json::nlohmann_json)
add_module(score USES theory)
add_module(dsp LIBRARIES hwy::hwy)
add_module(synth USES dsp score theory)
add_module(midi USES score)
add_module(radar USES midi score theory LIBRARIES absl::strings)
add_module(sim USES events)
target_link_libraries(crosstown_sim PUBLIC absl::inlined_vector)
add_module(composer USES events score theory)
add_module(scenario USES composer events radar sim synth theory LIBRARIES absl::strings yaml-cpp nlohmann_json::nlohmann_json)
add_module(loadout USES composer scenario score theory LIBRARIES PkgConfig::lua)
add_module(analysis USES events score theory LIBRARIES nlohmann_json::nlohmann_json PkgConfig::xxhash)
add_module(pipeline USES analysis composer dsp events loadout midi radar report scenario score sim synth
           LIBRARIES nlohmann_json::nlohmann_json PkgConfig::ebur128 PkgConfig::mpg123 PkgConfig::ogg
                     PkgConfig::sndfile Threads::Threads)
add_module(report USES events radar score)
add_module(lint USES composer pipeline scenario score theory)
add_module(batch USES analysis events pipeline report scenario synth
           LIBRARIES absl::strings nlohmann_json::nlohmann_json PkgConfig::xlsxwriter PkgConfig::xxhash)
add_module(bench USES composer dsp pipeline report synth score LIBRARIES nlohmann_json::nlohmann_json)

add_module(api USES events pipeline radar scenario score synth LIBRARIES Threads::Threads)

# The one library that others link. It exports only what engine/include declares.
add_library(crosstown_engine SHARED $<TARGET_OBJECTS:crosstown_api>)
add_library(crosstown::engine ALIAS crosstown_engine)
target_sources(crosstown_engine PUBLIC FILE_SET HEADERS BASE_DIRS include
               FILES include/crosstown/engine.hpp include/crosstown/moment.hpp)
target_link_libraries(crosstown_engine PRIVATE crosstown_api)
target_link_options(crosstown_engine PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
target_compile_features(crosstown_engine INTERFACE cxx_std_17)
set_target_properties(crosstown_engine PROPERTIES EXPORT_NAME engine OUTPUT_NAME crosstown
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Sets `result` to a file's text as a C++ literal, and configures again when the file changes.
function(read_as_literal file result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(${result} "R\"embedded(${text})embedded\"" PARENT_SCOPE)
endfunction()

set(scenarios ${PROJECT_SOURCE_DIR}/scenarios)
file(GLOB_RECURSE scenario_files CONFIGURE_DEPENDS RELATIVE ${scenarios} ${scenarios}/*.yaml ${scenarios}/*.lua)
foreach(file ${scenario_files})
  read_as_literal(${scenarios}/${file} literal)
  if(file MATCHES "^([^/]+)\\.yaml$")
    string(APPEND built_ins "\n{\"${CMAKE_MATCH_1}\", ${literal}},")
  else()
    string(APPEND built_in_files "\n{\"${file}\", ${literal}},")
  endif()
endforeach()
configure_file(scenario/built_in.cpp.in built_in.cpp @ONLY)
target_sources(crosstown_scenario PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)

read_as_literal(${CMAKE_CURRENT_SOURCE_DIR}/loadout/prelude.lua prelude)
file(CONFIGURE OUTPUT prelude.lua.inc CONTENT "@prelude@" @ONLY)
target_include_directories(crosstown_loadout PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB web_files CONFIGURE_DEPENDS report/web/*)
foreach(file ${web_files})
  read_as_literal(${file} literal)
  cmake_path(GET file FILENAME name)
  string(APPEND web_entries "{\"${name}\", ${literal}},\n")
endforeach()
file(CONFIGURE OUTPUT web_files.inc CONTENT "@web_entries@" @ONLY)
target_include_directories(crosstown_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Highway compiles these once for each CPU target, by including them.
file(GLOB simd_sources dsp/*_simd.cpp)
set_source_files_properties(${simd_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
