# Defines the function `name` of embedded.hpp in `target`. The arguments after `folder` are its files, named from there.
function(tilewright_embed target name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} "-DFILES=${ARGN}" -DOUTPUT=${name}.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endfunction()

function(tilewright_add_program name)
  add_executable(${name} ${ARGN})
  tilewright_configure(${name})
  target_link_libraries(${name} PRIVATE tilewright::app)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

tilewright_add_layer(app "/app/studio/[^/]*$")
target_link_libraries(tilewright_app PUBLIC tilewright::pipeline nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
target_compile_definitions(tilewright_app PRIVATE
  TILEWRIGHT_VERSION="${PROJECT_VERSION}" TILEWRIGHT_STUDIO=$<BOOL:${TILEWRIGHT_STUDIO}>)
# This layer does little work itself.
target_compile_options(tilewright_app PRIVATE -O1)

file(GLOB_RECURSE library CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/recipes ${PROJECT_SOURCE_DIR}/recipes/*)
tilewright_embed(tilewright_app library ${PROJECT_SOURCE_DIR}/recipes ${library})

tilewright_add_program(tilewright main.cpp)
add_executable(tilewright::tilewright ALIAS tilewright)

if(TILEWRIGHT_STUDIO)
  file(GLOB studio CONFIGURE_DEPENDS studio/*.cpp)
  tilewright_add_program(tilewright-studio ${studio})
  tilewright_compile_together(tilewright-studio ${studio})
  target_compile_options(tilewright-studio PRIVATE -O1)
  include(studio/page.cmake)
  add_dependencies(tilewright tilewright-studio)
endif()
