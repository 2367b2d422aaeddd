# Finds each library on the system, or else fetches a pinned version and builds it in.
# A fetched library takes the target name that the system's would have.
include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/library_recipes.cmake)

# When building for another kind of system, pkg-config would answer with this machine's libraries.
set(foreign OFF)
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_SYSTEM_NAME STREQUAL CMAKE_HOST_SYSTEM_NAME)
  set(foreign ON)
endif()
option(CROSSTOWN_FETCH "Build in the pinned libraries, even where the system has its own" ${foreign})

# Only the sources are used: the recipes build them, so SOURCE_SUBDIR names no folder.
function(pin_tag name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON
                       GIT_SUBMODULES "" SOURCE_SUBDIR unused)
endfunction()
function(pin_archive name url hash)
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${hash} SOURCE_SUBDIR unused)
endfunction()

# These are Debian 12's versions, or 13's for miniaudio. Each hash is that of Debian's copy of the upstream archive.
pin_tag(absl abseil/abseil-cpp 20220623.1)
pin_tag(cli11 CLIUtils/CLI11 v2.1.2)
pin_tag(ebur128 jiixyj/libebur128 v1.2.6)
pin_tag(expat libexpat/libexpat R_2_5_0)
pin_tag(flac xiph/flac 1.4.2)
pin_tag(fmt fmtlib/fmt 9.1.0)
pin_tag(hwy google/highway 1.0.3)
pin_tag(json nlohmann/json v3.11.2)
pin_tag(miniaudio mackron/miniaudio 0.11.22)
pin_tag(queue cameron314/readerwriterqueue v1.0.6)
pin_tag(sdl libsdl-org/SDL release-2.26.5)
pin_tag(sleef shibatch/sleef 3.5.1)
pin_tag(sndfile libsndfile/libsndfile 1.2.0)
pin_tag(spdlog gabime/spdlog v1.10.0)
pin_tag(utf8 nemtrif/utfcpp v3.2.3)
pin_tag(xlsxwriter jmcnamara/libxlsxwriter RELEASE_1.1.4)
pin_tag(xxhash Cyan4973/xxHash v0.8.1)
pin_tag(yaml jbeder/yaml-cpp yaml-cpp-0.7.0)
pin_tag(zlib madler/zlib v1.2.13)
pin_archive(lame https://downloads.sourceforge.net/lame/lame-3.100.tar.gz
            ddfe36cab873794038ae2c1210557ad34857a4b6bdc515785d1da9e175b1da1e)
pin_archive(lua https://www.lua.org/ftp/lua-5.4.4.tar.gz
            164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61)
pin_archive(mpg123 https://www.mpg123.de/download/mpg123-1.31.2.tar.bz2
            b17f22905e31f43b6b401dfdf6a71ed11bb7d056f68db449d70b9f9ae839c7de)
pin_archive(ogg https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
            c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705)
pin_archive(opus https://downloads.xiph.org/releases/opus/opus-1.3.1.tar.gz
            65b58e1e25b2a114157014736a3d9dfeaad8d41be1c8179866f144a2fb44ff9d)
pin_archive(vorbis https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
            0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab)

# A macro, since a language cannot be enabled inside a function.
macro(fetch_unless found name)
  if(CROSSTOWN_FETCH OR NOT ${found})
    enable_language(C)
    build_fetched(${name})
  endif()
endmacro()

macro(need_package name package)
  if(NOT CROSSTOWN_FETCH)
    find_package(${package} QUIET)
  endif()
  fetch_unless(${package}_FOUND ${name})
endmacro()

macro(need_module name module)
  if(NOT CROSSTOWN_FETCH AND PKG_CONFIG_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET ${module})
  endif()
  fetch_unless(${name}_FOUND ${name})
endmacro()

macro(need_header name header)
  if(NOT CROSSTOWN_FETCH)
    find_path(${name}_folder ${header} PATH_SUFFIXES SDL2 utf8cpp)
  endif()
  if(NOT CROSSTOWN_FETCH AND ${name}_folder)
    include_directories(SYSTEM ${${name}_folder})
  endif()
  fetch_unless(${name}_folder ${name})
endmacro()

find_package(PkgConfig QUIET)
find_package(Threads REQUIRED)

# The list of third parties. Each fetched library adds its own licence beside it.
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/licences)
configure_file(${PROJECT_SOURCE_DIR}/docs/licences.md ${PROJECT_BINARY_DIR}/licences/README.md COPYONLY)

# What a game links. Each has a permissive licence, and a row in docs/licences.md.
need_package(absl absl)
need_package(fmt fmt)
need_package(hwy hwy)
need_package(json nlohmann_json)
need_package(yaml yaml-cpp)
need_header(miniaudio miniaudio.h)
need_header(queue readerwriterqueue/readerwriterqueue.h)
need_header(utf8 utf8.h)
# The C build of Lua would skip destructors on an error.
need_module(lua lua5.4-c++)
need_module(flac flac)
need_module(ogg ogg)
need_module(opus opus)
need_module(sleef sleef)
# The encoder is for a libsndfile that is fetched. The linker leaves it out of the library.
need_module(vorbis "vorbisfile;vorbisenc;vorbis")
need_module(xxhash libxxhash)

if(CROSSTOWN_CLI)
  need_package(cli11 CLI11)
  need_header(sdl SDL_audio.h)
  need_package(spdlog spdlog)
  need_module(ebur128 libebur128)
  need_module(expat expat)
  need_module(sndfile sndfile)
  need_module(zlib zlib)
  need_module(xlsxwriter xlsxwriter)
endif()
