file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(crosstown_cli OBJECT ${sources} $<$<PLATFORM_ID:Windows>:windows.rc>)
target_link_libraries(crosstown_cli PUBLIC crosstown_tools CLI11::CLI11 spdlog::spdlog)
build_quickly(crosstown_cli -O0)

# The linker keeps the first copy of each template, so the code that is built for speed comes first.
add_executable(crosstown $<TARGET_OBJECTS:crosstown_sound> $<TARGET_OBJECTS:crosstown_music>
                         $<TARGET_OBJECTS:crosstown_bindings> $<TARGET_OBJECTS:crosstown_tools>)
target_link_libraries(crosstown PRIVATE crosstown_cli)
set_target_properties(crosstown PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# A package holds both, so whoever has built the program can make one.
add_dependencies(crosstown crosstown_engine)
