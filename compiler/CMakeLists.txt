set(light editing formats graph json parameters schema world)
list(JOIN light "|" any_light)
tilewright_add_layer(compiler "/compiler/(${any_light})/")
tilewright_add_light_folders(compiler ${light})
tilewright_use_highway(tilewright_compiler)
set_source_files_properties(ir/op.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It sets Highway up for one lane.
target_link_libraries(tilewright_compiler PUBLIC tilewright::grammar PRIVATE Eigen3::Eigen)
target_link_libraries(tilewright_compiler_light PRIVATE Eigen3::Eigen)
