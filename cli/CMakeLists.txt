file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(crosstown ${sources} $<$<PLATFORM_ID:Windows>:windows.rc>)
target_link_libraries(crosstown PRIVATE crosstown_tools CLI11::CLI11 spdlog::spdlog)
build_quickly(crosstown -O0)
set_target_properties(crosstown PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# A package holds both, so whoever has built the program can make one.
add_dependencies(crosstown crosstown_engine)
