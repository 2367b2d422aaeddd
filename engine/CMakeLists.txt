# The modules that follow go into this library. Each library is compiled as one file, since most of the time
# would otherwise go into reading the same headers again.
macro(begin_library name)
  set(library crosstown_${name})
  add_library(${library} STATIC)
  target_link_libraries(${library} PUBLIC ${ARGN})
  target_include_directories(${library} PUBLIC . include music tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endmacro()

# USES is the table of allowed includes, which scripts/check-includes enforces. Every module may use core, and
# includes another by its own name: "synth/voice.hpp".
function(add_module folder)
  cmake_parse_arguments(module "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/engine/bindings/godot/")
  target_sources(${library} PRIVATE ${sources})
  target_link_libraries(${library} PRIVATE ${module_LIBRARIES})
endfunction()

# Little of a run is spent in the program's own code, so a release of it gives up some speed for a quicker build.
function(build_quickly target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
endfunction()

# Sets `result` to a file's text as a C++ literal, and configures again when the file changes.
function(read_as_literal file result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(${result} "R\"embedded(${text})embedded\"" PARENT_SCOPE)
endfunction()

# Makes NAME.inc, which holds that literal.
function(embed file)
  read_as_literal(${CMAKE_CURRENT_SOURCE_DIR}/${file} literal)
  cmake_path(GET file FILENAME name)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "@literal@" @ONLY)
endfunction()

# What a game links.

set(json nlohmann_json::nlohmann_json)

begin_library(sound fmt::fmt)
add_module(core LIBRARIES PkgConfig::sleef PkgConfig::xxhash ${json} Threads::Threads ${CMAKE_DL_LIBS}
           $<$<PLATFORM_ID:Windows>:ws2_32>)
add_module(music/theory)
add_module(music/events LIBRARIES absl::strings ${json})
add_module(music/dsp LIBRARIES hwy::hwy)
add_module(music/instruments USES dsp theory LIBRARIES PkgConfig::flac PkgConfig::ogg PkgConfig::opus PkgConfig::vorbis)
add_module(music/effects USES dsp)
add_module(music/score USES dsp effects instruments theory)
add_module(music/clips USES dsp instruments score LIBRARIES Threads::Threads)
add_module(music/mixer USES dsp effects score)
add_module(music/synth USES clips dsp effects instruments mixer score theory)
add_module(music/midi USES instruments score theory)
target_compile_definitions(crosstown_sound PRIVATE CROSSTOWN_VERSION="${PROJECT_VERSION}")

begin_library(music crosstown_sound)
add_module(music/composer USES dsp events instruments midi score theory)
add_module(music/scenario USES composer events instruments score theory LIBRARIES absl::strings yaml-cpp ${json})
add_module(music/script USES composer scenario score theory LIBRARIES PkgConfig::lua)
add_module(music/runtime USES clips composer dsp events instruments mixer scenario score script synth theory
           LIBRARIES Threads::Threads)
add_module(music/remote USES runtime scenario LIBRARIES ${json} Threads::Threads)

begin_library(bindings crosstown_music)
add_module(radar USES instruments midi scenario score theory LIBRARIES absl::strings)
if(CROSSTOWN_CITY_MUSIC)
  add_module(city/events USES city events)
  add_module(city/settings USES city events)
  add_module(city/music USES city composer events instruments scenario score script theory LIBRARIES PkgConfig::lua)
  embed(city/music/base.yaml)
else()
  target_compile_definitions(${library} PRIVATE CROSSTOWN_WITHOUT_CITY_MUSIC)
endif()
if(CROSSTOWN_CITY AND CROSSTOWN_CITY_MUSIC)
  add_module(city/sim USES city events)
  target_link_libraries(${library} PUBLIC absl::inlined_vector)
  # g++ would note in a game's build that it has passed aligned lanes in another way since version 4.6.
  target_compile_options(${library} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
else()
  target_compile_definitions(${library} PRIVATE CROSSTOWN_WITHOUT_CITY)
endif()
add_module(conductor USES city events runtime scenario)
add_module(bindings USES composer conductor dsp events midi mixer radar remote runtime scenario score synth)
target_compile_definitions(crosstown_bindings PRIVATE CROSSTOWN_BUILDING)

# The one library that others link. It exports only what engine/include declares.
add_library(crosstown_engine SHARED $<TARGET_OBJECTS:crosstown_bindings>)
add_library(crosstown::engine ALIAS crosstown_engine)
file(GLOB public_headers CONFIGURE_DEPENDS include/crosstown/*.h include/crosstown/*.hpp)
target_sources(crosstown_engine PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${public_headers})
target_link_libraries(crosstown_engine PRIVATE crosstown_bindings)
target_link_options(crosstown_engine PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
target_compile_features(crosstown_engine INTERFACE cxx_std_17)
set_target_properties(crosstown_engine PROPERTIES EXPORT_NAME engine OUTPUT_NAME crosstown
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(LINUX)
  target_link_options(crosstown_engine PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/bindings/exports.map)
endif()
if(WIN32)
  # The name that DllImport("crosstown") looks for.
  set_target_properties(crosstown_engine PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

set(scenarios ${PROJECT_SOURCE_DIR}/scenarios)
file(GLOB_RECURSE scenario_files CONFIGURE_DEPENDS RELATIVE ${scenarios} ${scenarios}/*.yaml ${scenarios}/*.lua ${scenarios}/*.jsonl)
foreach(file ${scenario_files})
  read_as_literal(${scenarios}/${file} literal)
  if(NOT CROSSTOWN_CITY_MUSIC AND NOT file MATCHES "\\.jsonl$" AND NOT literal MATCHES "\ncity: false")
    continue()
  elseif(file MATCHES "^([^/]+)\\.yaml$")
    string(APPEND built_ins "\n{\"${CMAKE_MATCH_1}\", ${literal}},")
  else()
    string(APPEND built_in_files "\n{\"${file}\", ${literal}},")
  endif()
endforeach()
configure_file(music/scenario/built_in.cpp.in built_in.cpp @ONLY)
target_sources(crosstown_music PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)

embed(music/script/prelude.lua)

# Highway compiles these once for each CPU target, by including them again, so they are joined by themselves.
# For ARM's targets, g++ takes minutes over the joined file.
file(GLOB simd_sources CONFIGURE_DEPENDS music/*/*_simd.cpp)
set_source_files_properties(${simd_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_UNITY_BUILD AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86|AMD64")
  set_source_files_properties(${simd_sources} PROPERTIES HEADER_FILE_ONLY ON)
  set(itself "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"all_simd.cpp\"\n")
  list(TRANSFORM simd_sources REPLACE ".+" "#include \"\\0\"\n")
  string(CONCAT text ${itself} "#include <hwy/foreach_target.h>\n" ${simd_sources} ${itself})
  file(CONFIGURE OUTPUT all_simd.cpp CONTENT "@text@" @ONLY)
  target_sources(crosstown_sound PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_simd.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/all_simd.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# Apart, so that the macros of windows.h reach nothing else, and a game links only the calls that it makes.
file(GLOB platform_sources core/platform/*.cpp)
set_source_files_properties(${platform_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Apart too, since it holds all of miniaudio. Only an optimiser drops what is not used of that.
set_source_files_properties(music/instruments/decoders/mpeg_packets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -O2)

# What only the program uses.

if(NOT CROSSTOWN_CLI)
  return()
endif()

begin_library(tools crosstown_bindings)
build_quickly(crosstown_tools -O1)
add_module(tools/report USES city composer events radar score)
add_module(tools/files USES dsp report scenario synth LIBRARIES PkgConfig::ebur128 PkgConfig::sndfile)
add_module(tools/render USES city conductor events files instruments midi report runtime scenario score synth LIBRARIES Threads::Threads)
add_module(tools/radar_run USES events files instruments midi radar render report runtime LIBRARIES ${json})
add_module(tools/diff USES composer events files instruments score theory LIBRARIES ${json})
add_module(tools/playtest USES composer conductor events mixer render runtime scenario score)
add_module(tools/goldens USES city diff events files instruments midi playtest render report runtime scenario score synth theory)
add_module(tools/lint USES city clips composer files instruments render runtime scenario score theory)
add_module(tools/play USES city composer events files remote render runtime scenario score synth
           LIBRARIES Threads::Threads)
add_module(tools/editor USES composer files instruments scenario script LIBRARIES ${json})
add_module(tools/import USES city composer events files midi scenario LIBRARIES PkgConfig::expat PkgConfig::zlib)
add_module(tools/batch USES city events files instruments render report scenario score synth
           LIBRARIES ${json} PkgConfig::xlsxwriter)
add_module(tools/explore USES batch files goldens playtest render report LIBRARIES ${json})
add_module(tools/bench USES city composer dsp files instruments render report runtime scenario score synth
           LIBRARIES ${json})

# The server's libraries are never fetched, so a build that lacks them has every other command.
if(NOT CROSSTOWN_FETCH)
  pkg_check_modules(server IMPORTED_TARGET cpp-httplib libsodium sqlite3)
endif()
if(server_FOUND)
  add_module(tools/serve USES files midi radar radar_run LIBRARIES absl::strings PkgConfig::server PkgConfig::zlib ${json})
else()
  target_compile_definitions(crosstown_tools INTERFACE CROSSTOWN_WITHOUT_SERVER)
endif()

# Without this, MinGW's fseeko stops at 2 GiB.
target_compile_definitions(crosstown_tools PRIVATE $<$<PLATFORM_ID:Windows>:_FILE_OFFSET_BITS=64>)

file(GLOB web_files CONFIGURE_DEPENDS tools/report/web/*)
foreach(file ${web_files})
  read_as_literal(${file} literal)
  cmake_path(GET file FILENAME name)
  string(APPEND web_entries "{\"${name}\", ${literal}},\n")
endforeach()
file(CONFIGURE OUTPUT web_files.inc CONTENT "@web_entries@" @ONLY)
