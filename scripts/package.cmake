# What `cmake --install` and `cpack` make.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/crosstown)
install(TARGETS crosstown_engine EXPORT crosstown FILE_SET HEADERS)
install(EXPORT crosstown NAMESPACE crosstown:: FILE crosstownConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(crosstownConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/crosstownConfigVersion.cmake DESTINATION ${package_folder})

# Its paths start from its own folder, since the prefix may be chosen at install time, and the whole moved later.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pc_folder} OUTPUT_VARIABLE pc_to_headers)
file(CONFIGURE OUTPUT crosstown.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@pc_to_headers@

Name: Crosstown
Description: Seeded procedural music for games
Version: @PROJECT_VERSION@
Libs: -L${libdir} -lcrosstown
Cflags: -I${includedir}
]])
install(FILES ${PROJECT_BINARY_DIR}/crosstown.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences TYPE DOC)

if(NOT CROSSTOWN_CLI)
  return()
endif()
install(TARGETS crosstown)
install(FILES CHANGELOG.md README.md TYPE DOC)
install(DIRECTORY docs scenarios TYPE DOC)
install(PROGRAMS scripts/sweep-parallel scripts/sweep-slurm DESTINATION ${CMAKE_INSTALL_DOCDIR}/scripts)

set(CPACK_GENERATOR DEB)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_CONTACT "The Crosstown project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Seeded city simulation that conducts procedural music")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Renders WAV, MIDI and a timing log, and plays the same music inside a game.")
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
