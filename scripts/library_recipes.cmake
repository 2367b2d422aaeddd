# How each fetched library is built: static, position-independent, and with our floating-point flags.
# Their own build files would add install rules, probe the host, and choose code by the CPU.

# Runs recipe_<name>, with `source` set to the library's folder and `made` to one for generated files.
function(build_fetched name)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR source)
  set(made ${PROJECT_BINARY_DIR}/libraries/${name})
  file(MAKE_DIRECTORY ${made})
  file(GLOB licences LIST_DIRECTORIES false ${source}/COPYING* ${source}/LICEN[CS]E* ${source}/License*)
  file(COPY ${licences} DESTINATION ${PROJECT_BINARY_DIR}/licences/${name} NO_SOURCE_PERMISSIONS)
  cmake_language(CALL recipe_${name})
endfunction()

# SOURCES are patterns, less what matches EXCEPT. They and both kinds of folder are relative to `source`.
function(add_fetched alias)
  cmake_parse_arguments(arg "" "EXCEPT" "SOURCES;HEADERS;PRIVATE_HEADERS;DEFINES;PRIVATE_DEFINES;USES" ${ARGN})
  foreach(paths arg_SOURCES arg_HEADERS arg_PRIVATE_HEADERS)
    list(TRANSFORM ${paths} PREPEND ${source}/)
  endforeach()
  set(target fetched_${name})
  if(arg_SOURCES)
    file(GLOB files ${arg_SOURCES} ${made}/*.c)
    if(arg_EXCEPT)
      list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})\\.c+$")
    endif()
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF C_VISIBILITY_PRESET hidden C_STANDARD 11
                          POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${target} PRIVATE -w)
    target_compile_definitions(${target} PRIVATE ${arg_PRIVATE_DEFINES} PUBLIC ${arg_DEFINES})
    target_include_directories(${target} PRIVATE ${made}/private ${arg_PRIVATE_HEADERS} ${made} ${arg_HEADERS})
    target_link_libraries(${target} PRIVATE ${arg_USES})
  else()
    add_library(${target} INTERFACE)
    target_compile_definitions(${target} INTERFACE ${arg_DEFINES})
    target_link_libraries(${target} INTERFACE ${arg_USES})
  endif()
  target_include_directories(${target} SYSTEM INTERFACE ${made} ${arg_HEADERS})
  add_library(${alias} ALIAS ${target})
endfunction()

# Writes the config.h of a library, from NAME or NAME=VALUE.
function(write_config)
  list(TRANSFORM ARGN APPEND "=1" REGEX "^[^=]*$")
  list(TRANSFORM ARGN REPLACE "^([^=]*)=(.*)$" "#define \\1 \\2\n")
  list(JOIN ARGN "" text)
  file(CONFIGURE OUTPUT ${made}/private/config.h CONTENT "${text}" @ONLY)
endfunction()

function(recipe_absl)
  add_fetched(absl::strings HEADERS . EXCEPT "[^/]*(test|benchmark|cord)[^/]*"
              SOURCES absl/strings/*.cc absl/strings/internal/charconv_*.cc absl/strings/internal/escaping.cc
                      absl/strings/internal/memutil.cc absl/strings/internal/utf8.cc absl/numeric/int128.cc
                      absl/base/internal/raw_logging.cc absl/base/internal/throw_delegate.cc)
  add_library(absl::inlined_vector ALIAS fetched_absl)
endfunction()

function(recipe_fmt)
  add_fetched(fmt::fmt HEADERS include SOURCES src/format.cc)
endfunction()

function(recipe_hwy)
  add_fetched(hwy::hwy HEADERS . DEFINES HWY_STATIC_DEFINE
              SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
endfunction()

function(recipe_json)
  add_fetched(nlohmann_json::nlohmann_json HEADERS include)
endfunction()

function(recipe_yaml)
  add_fetched(yaml-cpp HEADERS include SOURCES src/*.cpp)
  # Its small files spend their time in the standard headers.
  set_target_properties(fetched_yaml PROPERTIES UNITY_BUILD "${CMAKE_UNITY_BUILD}")
endfunction()

function(recipe_queue)
  file(COPY ${source}/atomicops.h ${source}/readerwriterqueue.h DESTINATION ${made}/readerwriterqueue)
  include_directories(SYSTEM ${made})
endfunction()

function(recipe_miniaudio)
  include_directories(SYSTEM ${source})
endfunction()

function(recipe_utf8)
  include_directories(SYSTEM ${source}/source)
endfunction()

function(recipe_lua)
  # Upstream's lua.hpp declares the C build.
  file(CONFIGURE OUTPUT ${made}/lua.hpp CONTENT "#include <lua.h>\n#include <lauxlib.h>\n#include <lualib.h>\n")
  add_fetched(PkgConfig::lua HEADERS src SOURCES src/*.c EXCEPT "luac?|linit|liolib|loadlib|loslib")
  get_target_property(files fetched_lua SOURCES)
  set_source_files_properties(${files} PROPERTIES LANGUAGE CXX)
  # Its licence is at the foot of this header.
  file(COPY ${source}/src/lua.h DESTINATION ${PROJECT_BINARY_DIR}/licences/lua NO_SOURCE_PERMISSIONS)
endfunction()

# Compiles one variant of SLEEF's scalar code, and exports the given OURS=THEIRS functions under its usual names.
function(write_sleef_variant file prologue)
  set(text "${prologue}\n#include <stdint.h>\n#include \"misc.h\"\n#undef EXPORT\n#define EXPORT static inline\n")
  string(APPEND text "#include \"sleefsimddp.c\"\n")
  foreach(pair ${ARGN})
    string(REGEX MATCH "(.*)=(.*)" _ ${pair})
    set(parameters "double x")
    set(arguments "x")
    if(CMAKE_MATCH_1 STREQUAL "pow")
      set(parameters "double x, double y")
      set(arguments "x, y")
    endif()
    set(signature "double Sleef_cinz_${CMAKE_MATCH_1}d1_u10purec(${parameters})")
    string(APPEND text "${signature} { return ${CMAKE_MATCH_2}(${arguments}); }\n")
    string(APPEND declarations "extern \"C\" ${signature};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${made}/${file} CONTENT "${text}" @ONLY)
  set(declarations "${declarations}" PARENT_SCOPE)
endfunction()

# SLEEF's own build runs generators, which a cross-build cannot, so this builds only what core/maths.cpp calls.
function(recipe_sleef)
  set(declarations "")
  write_sleef_variant(deterministic.c "#define DETERMINISTIC" sin=xsin_u1 cos=xcos_u1)
  write_sleef_variant(common.c "" exp=xexp exp2=xexp2 log2=xlog2 pow=xpow)
  file(CONFIGURE OUTPUT ${made}/sleef.h CONTENT "${declarations}" @ONLY)
  add_fetched(PkgConfig::sleef SOURCES src/libm/rempitab.c PRIVATE_HEADERS src/arch src/common src/libm
              PRIVATE_DEFINES ENABLE_PUREC_SCALAR ENABLE_BUILTIN_MATH SLEEF_STATIC_LIBS)
endfunction()

set(standard_headers STDC_HEADERS HAVE_ERRNO_H HAVE_FCNTL_H HAVE_INTTYPES_H HAVE_LIMITS_H HAVE_STDINT_H HAVE_STDIO_H
                     HAVE_STDLIB_H HAVE_STRING_H HAVE_SYS_STAT_H HAVE_SYS_TYPES_H HAVE_UNISTD_H)

function(recipe_mpg123)
  include(CheckTypeSize)
  check_type_size(off_t offset_bytes)
  set(API_VERSION 47)
  set(BUILD_NO_LARGENAME 1)
  set(INCLUDE_STDLIB_H "#include <stdlib.h>")
  set(INCLUDE_SYS_TYPE_H "#include <sys/types.h>")
  configure_file(${source}/src/libmpg123/mpg123.h.in ${made}/mpg123.h @ONLY)
  file(COPY ${source}/src/libmpg123/fmt123.h DESTINATION ${made})
  write_config(${standard_headers} HAVE_STRERROR HAVE_STRINGS_H HAVE_SIGNAL_H OPT_GENERIC REAL_IS_FLOAT IEEE_FLOAT
               ACCURATE_ROUNDING GAPLESS FRAME_INDEX INDEX_SIZE=1000 NO_CATCHSIGNAL lfs_alias_t=long HAVE_DIRENT_H
               SIZEOF_OFF_T=${offset_bytes})
  set(files equalizer dct64 feature format frame icy icy2utf8 id3 index layer1 layer2 layer3 libmpg123 ntom optimize
            parse readers stringbuf synth synth_8bit synth_real synth_s32 tabinit ../compat/compat ../compat/compat_str)
  list(TRANSFORM files REPLACE "(.+)" "src/libmpg123/\\1.c")
  add_fetched(codec::mpg123 SOURCES ${files} PRIVATE_HEADERS src src/compat src/libmpg123)
endfunction()

function(recipe_ogg)
  file(CONFIGURE OUTPUT ${made}/ogg/config_types.h CONTENT "#include <stdint.h>
typedef int16_t ogg_int16_t; typedef int32_t ogg_int32_t; typedef int64_t ogg_int64_t;
typedef uint16_t ogg_uint16_t; typedef uint32_t ogg_uint32_t; typedef uint64_t ogg_uint64_t;\n")
  add_fetched(PkgConfig::ogg HEADERS include SOURCES src/*.c)
endfunction()

function(recipe_vorbis)
  add_fetched(PkgConfig::vorbis HEADERS include PRIVATE_HEADERS lib SOURCES lib/*.c
              EXCEPT "barkmel|psytune|tone" USES PkgConfig::ogg)
endfunction()

function(recipe_flac)
  write_config(${standard_headers} HAVE_LROUND HAVE_FSEEKO FLAC__NO_ASM FLAC__HAS_OGG=0 CPU_IS_BIG_ENDIAN=0
               ENABLE_64_BIT_WORDS PACKAGE_VERSION="1.4.2")
  if(WIN32)
    set(file_names src/share/win_utf8_io/*.c)
  endif()
  add_fetched(PkgConfig::flac HEADERS include PRIVATE_HEADERS src/libFLAC/include SOURCES src/libFLAC/*.c ${file_names}
              EXCEPT "ogg_[a-z_]*|[a-z_]*_intrin_[a-z0-9]*|metadata_iterators" DEFINES FLAC__NO_DLL
              PRIVATE_DEFINES HAVE_CONFIG_H)
  # These cover only its programs and its manual.
  file(GLOB others ${PROJECT_BINARY_DIR}/licences/flac/COPYING.*L)
  file(REMOVE ${others})
endfunction()

function(recipe_opus)
  file(COPY ${source}/include/ DESTINATION ${made}/opus)
  add_fetched(PkgConfig::opus HEADERS include PRIVATE_HEADERS celt silk silk/float
              SOURCES src/*.c celt/*.c silk/*.c silk/float/*.c EXCEPT "[a-z_]*_demo|opus_compare"
              PRIVATE_DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINTF PACKAGE_VERSION="1.3.1")
endfunction()

function(recipe_lame)
  file(COPY ${source}/include/lame.h DESTINATION ${made}/lame)
  write_config(${standard_headers} ieee754_float32_t=float ieee754_float64_t=double)
  add_fetched(codec::lame PRIVATE_HEADERS include libmp3lame SOURCES libmp3lame/*.c
              PRIVATE_DEFINES HAVE_CONFIG_H)
  target_compile_options(fetched_lame PRIVATE -include stdint.h)
endfunction()

function(recipe_sndfile)
  foreach(codec lame mpg123)
    build_fetched(${codec})
  endforeach()
  set(windows 0)
  if(WIN32)
    set(windows 1)
  endif()
  write_config(${standard_headers} PACKAGE_NAME="libsndfile" PACKAGE_VERSION="1.2.0" COMPILER_IS_GCC
               CPU_IS_LITTLE_ENDIAN CPU_IS_BIG_ENDIAN=0 CPU_CLIPS_POSITIVE=0 CPU_CLIPS_NEGATIVE=0
               OS_IS_WIN32=${windows} USE_WINDOWS_API=${windows} OS_IS_OPENBSD=0 ENABLE_EXPERIMENTAL_CODE=0
               HAVE_EXTERNAL_XIPH_LIBS HAVE_MPEG HAVE_LRINT HAVE_LRINTF HAVE_GMTIME HAVE_GETTIMEOFDAY HAVE_SYS_TIME_H
               HAVE_FTRUNCATE HAVE_SSIZE_T "HAVE_DECL_S_IRGRP=(!${windows})" SIZEOF_INT64_T=8
               SIZEOF_WCHAR_T=__SIZEOF_WCHAR_T__)
  add_fetched(PkgConfig::sndfile HEADERS include PRIVATE_HEADERS src
              SOURCES src/*.c src/ALAC/*.c src/G72x/*.c src/GSM610/*.c EXCEPT "test_[a-z_0-9]*|g72x_test"
              USES codec::lame codec::mpg123 PkgConfig::flac PkgConfig::ogg PkgConfig::opus PkgConfig::vorbis)
endfunction()

function(recipe_cli11)
  add_fetched(CLI11::CLI11 HEADERS include)
endfunction()

# Only its headers, since `play` loads the library itself.
function(recipe_sdl)
  include_directories(SYSTEM ${source}/include)
endfunction()

function(recipe_spdlog)
  add_fetched(spdlog::spdlog HEADERS include DEFINES SPDLOG_FMT_EXTERNAL USES fmt::fmt Threads::Threads)
endfunction()

function(recipe_ebur128)
  add_fetched(PkgConfig::ebur128 HEADERS ebur128 PRIVATE_HEADERS ebur128/queue SOURCES ebur128/ebur128.c)
endfunction()

function(recipe_expat)
  file(CONFIGURE OUTPUT ${made}/private/expat_config.h CONTENT "#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024\n#define XML_DTD 1\n#define XML_NS 1\n#ifndef _WIN32\n#define XML_DEV_URANDOM 1\n#endif\n")
  add_fetched(PkgConfig::expat HEADERS expat/lib SOURCES expat/lib/*.c DEFINES XML_STATIC)
endfunction()

function(recipe_xxhash)
  add_fetched(PkgConfig::xxhash HEADERS . SOURCES xxhash.c)
endfunction()

function(recipe_zlib)
  add_fetched(PkgConfig::zlib HEADERS . SOURCES *.c PRIVATE_DEFINES HAVE_UNISTD_H)
endfunction()

function(recipe_xlsxwriter)
  if(WIN32)
    set(file_access third_party/minizip/iowin32.c)
  endif()
  add_fetched(PkgConfig::xlsxwriter HEADERS include USES PkgConfig::zlib PRIVATE_DEFINES NOCRYPT NOUNCRYPT
              SOURCES src/*.c third_party/md5/*.c third_party/tmpfileplus/*.c third_party/minizip/ioapi.c
                      third_party/minizip/zip.c ${file_access})
endfunction()
