tilewright_add_layer(app)
target_link_libraries(tilewright_app PUBLIC tilewright::geometry PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS TILEWRIGHT_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)

add_executable(tilewright main.cpp)
tilewright_configure(tilewright)
target_link_libraries(tilewright PRIVATE tilewright::app)
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
