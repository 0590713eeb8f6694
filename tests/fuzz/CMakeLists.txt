# One program holds every target. With TILEWRIGHT_FUZZ, libFuzzer drives it; otherwise it is only compiled, so that
# the warnings and the linter see it.
add_library(tilewright_fuzz_targets OBJECT main.cpp parsers.cpp recipes.cpp)
tilewright_configure(tilewright_fuzz_targets)
target_link_libraries(tilewright_fuzz_targets PRIVATE tilewright::geometry)

if(TILEWRIGHT_FUZZ)
  add_executable(tilewright_fuzz ../../app/cache/record.cpp ../../app/output/digest.cpp)
  tilewright_configure(tilewright_fuzz)
  target_link_libraries(tilewright_fuzz PRIVATE tilewright_fuzz_targets tilewright::geometry)
  target_link_options(tilewright_fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(tilewright_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  target_compile_options(tilewright_fuzz_targets PRIVATE -O0)
endif()
