# Each example checks its own result, so it is a test too.
function(tilewright_add_example name)
  add_executable(${name} ${name}.cpp)
  tilewright_configure(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME example_${name} COMMAND ${name})
endfunction()

pkg_check_modules(gl REQUIRED IMPORTED_TARGET egl glesv2)

tilewright_add_example(level_from_text tilewright::pipeline)
tilewright_add_example(own_grid tilewright::geometry)
tilewright_add_example(bake_to_memory tilewright::runtime)
tilewright_add_example(hot_reload_gl tilewright::runtime PkgConfig::gl)
set_tests_properties(example_hot_reload_gl PROPERTIES ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
