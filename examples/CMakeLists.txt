# Each example checks its own result, so it is a test too.
function(tilewright_add_example name)
  add_executable(${name} ${name}.cpp)
  tilewright_configure(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME example_${name} COMMAND ${name})
endfunction()

tilewright_add_example(own_grid tilewright::geometry)
