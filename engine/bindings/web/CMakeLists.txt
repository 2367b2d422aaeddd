# The C API as an ES module. scripts/build-wasm puts it together with the JavaScript of this folder.
enable_language(C)
add_executable(crosstown_web layout.c)
target_link_libraries(crosstown_web PRIVATE crosstown_bindings)
set_target_properties(crosstown_web PROPERTIES OUTPUT_NAME crosstown LINKER_LANGUAGE CXX
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Live update needs sockets, so its header is left out.
set(header ${PROJECT_SOURCE_DIR}/engine/include/crosstown/crosstown.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} functions REGEX "^CROSSTOWN_API ")
list(TRANSFORM functions REPLACE "^[^(]* (crosstown_[a-z_]+)\\(.*" "_\\1")
list(JOIN functions "," functions)

# Linking above -O1 runs Binaryen, and conda-forge's is too old for this Emscripten.
# Its code for node would break bundlers, so engine.js reads the file there.
target_link_options(crosstown_web PRIVATE -O1 --no-entry -sASSERTIONS=0 -sMODULARIZE -sEXPORT_ES6
                    -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=4MB
                    -sEXPORTED_FUNCTIONS=_malloc,_free,${functions}
                    -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,addFunction,removeFunction)
