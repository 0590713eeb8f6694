tilewright_add_layer(app)
target_link_libraries(tilewright_app PUBLIC tilewright::geometry PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS TILEWRIGHT_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)

set_source_files_properties(manual.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The library in recipes/ is embedded for `tilewright init`.
file(GLOB_RECURSE library CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/recipes ${PROJECT_SOURCE_DIR}/recipes/*)
list(TRANSFORM library PREPEND ${PROJECT_SOURCE_DIR}/recipes/ OUTPUT_VARIABLE library_files)
add_custom_command(OUTPUT library.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/recipes "-DFILES=${library}" -DOUTPUT=library.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${library_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(tilewright_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/library.cpp)

add_executable(tilewright main.cpp)
add_executable(tilewright::tilewright ALIAS tilewright)
tilewright_configure(tilewright)
target_link_libraries(tilewright PRIVATE tilewright::app)
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
