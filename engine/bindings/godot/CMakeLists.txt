# The native part of the add-on, with the whole engine inside it. scripts/build-godot puts it together with addon/.
set(interface ${CMAKE_CURRENT_BINARY_DIR}/interface)
file(MAKE_DIRECTORY ${interface})
execute_process(COMMAND ${CROSSTOWN_GODOT} --headless --dump-gdextension-interface WORKING_DIRECTORY ${interface}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_library(crosstown_godot MODULE ${sources})
target_include_directories(crosstown_godot SYSTEM PRIVATE ${interface})
target_link_libraries(crosstown_godot PRIVATE crosstown_bindings)
target_link_options(crosstown_godot PRIVATE $<$<CONFIG:Release>:-s>)
set_target_properties(crosstown_godot PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(LINUX)
  target_link_options(crosstown_godot PRIVATE LINKER:--no-undefined LINKER:--as-needed
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
endif()
