if(NOT TILEWRIGHT_STUDIO)
  set(left_out "/app/studio/[^/]*$")
endif()
tilewright_add_layer(app ${left_out})
target_link_libraries(tilewright_app PUBLIC tilewright::geometry PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS
  "TILEWRIGHT_VERSION=\"${PROJECT_VERSION}\";TILEWRIGHT_STUDIO=$<BOOL:${TILEWRIGHT_STUDIO}>")
set_source_files_properties(manual.cpp lsp/textmate.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Defines the function `name` of embedded.hpp. The arguments after `folder` are its files, named from there.
function(tilewright_embed name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} "-DFILES=${ARGN}" -DOUTPUT=${name}.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(tilewright_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endfunction()

file(GLOB_RECURSE library CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/recipes ${PROJECT_SOURCE_DIR}/recipes/*)
tilewright_embed(library ${PROJECT_SOURCE_DIR}/recipes ${library})

if(TILEWRIGHT_STUDIO)
  include(studio/page.cmake)
endif()

add_executable(tilewright main.cpp)
add_executable(tilewright::tilewright ALIAS tilewright)
tilewright_configure(tilewright)
target_link_libraries(tilewright PRIVATE tilewright::app)
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
