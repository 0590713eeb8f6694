# One program holds every target. With TILEWRIGHT_FUZZ, libFuzzer drives it; otherwise it is only compiled, so that
# the warnings and the linter see it.
set(targets main.cpp generator.cpp parsers.cpp recipes.cpp solids.cpp)
add_library(tilewright_fuzz_targets OBJECT ${targets})
tilewright_configure(tilewright_fuzz_targets)
tilewright_compile_together(tilewright_fuzz_targets ${targets})
target_link_libraries(tilewright_fuzz_targets PRIVATE tilewright::pipeline)

if(TILEWRIGHT_FUZZ)
  add_executable(tilewright_fuzz $<TARGET_OBJECTS:tilewright_fuzz_targets>)
  tilewright_configure(tilewright_fuzz)
  target_link_libraries(tilewright_fuzz PRIVATE tilewright::pipeline)
  target_link_options(tilewright_fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(tilewright_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  target_compile_options(tilewright_fuzz_targets PRIVATE -O0)
endif()
