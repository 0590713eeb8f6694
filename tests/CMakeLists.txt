find_package(Boost REQUIRED COMPONENTS unit_test_framework)

function(tilewright_add_test_program name)
  add_executable(${name} ${ARGN})
  tilewright_configure(${name})
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE tilewright::pipeline)
  add_dependencies(${name} tilewright)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
tilewright_add_test_program(tilewright_tests ${suites} ${support})
foreach(folder app compiler geometry grammar pipeline runtime support)
  set(group ${suites} ${support})
  list(FILTER group INCLUDE REGEX "(^|/)${folder}/[^/]*$")
  tilewright_compile_together(tilewright_tests ${group})
endforeach()
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It sets Boost.Test up.
target_compile_definitions(tilewright_tests PRIVATE BOOST_TEST_DYN_LINK)
target_compile_options(tilewright_tests PRIVATE -O0) # Tests do little work themselves, so compile them quickly.
target_link_libraries(tilewright_tests PRIVATE Boost::unit_test_framework tinyobjloader::tinyobjloader JPEG::JPEG
  ZLIB::ZLIB)

# tests/a/b_test.cpp holds the suite a_b.
foreach(file IN LISTS suites)
  string(REGEX REPLACE "(.*)/(.*)_test.cpp" "\\1_\\2" suite ${file})
  add_test(NAME ${suite} COMMAND tilewright_tests --run_test=${suite})
endforeach()

# What the library builds changes only on purpose. Then record it again: tools/digests build/tilewright
add_test(NAME digests COMMAND ${PROJECT_SOURCE_DIR}/tools/digests --check ${CMAKE_CURRENT_SOURCE_DIR}/recipes.digests
  ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:tilewright>)

# Those that need a browser or a real language client run under Node.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.mjs)
if(NOT TILEWRIGHT_STUDIO)
  list(FILTER scripts EXCLUDE REGEX studio)
endif()
foreach(file IN LISTS scripts)
  string(REGEX REPLACE "(.*)/(.*)_test.mjs" "\\1_\\2" suite ${file})
  add_test(NAME ${suite} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${suite} PROPERTIES ENVIRONMENT TILEWRIGHT=$<TARGET_FILE:tilewright>)
endforeach()

# ThreadSanitizer must see all the code that the threads run, so this builds it again. It does not mix with the
# other sanitizers, and runs with address randomisation off, which newer kernels need.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize")
  add_executable(registry_race runtime/registry_race.cpp ../runtime/registry/registry.cpp
    ../runtime/registry/memory_backend.cpp ../runtime/image/image.cpp ../runtime/image/buffer.cpp ../runtime/platform.cpp)
  tilewright_configure(registry_race)
  target_include_directories(registry_race PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(registry_race PRIVATE -fsanitize=thread -g1)
  target_link_options(registry_race PRIVATE -fsanitize=thread)
  target_link_libraries(registry_race PRIVATE tilewright::grammar)
  add_test(NAME registry_race COMMAND setarch -R $<TARGET_FILE:registry_race>)
endif()

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
list(FILTER benchmarks EXCLUDE REGEX "/studio\\.cpp$")
tilewright_add_test_program(tilewright_bench ${benchmarks} support/extremes.cpp)
tilewright_compile_together(tilewright_bench ${benchmarks})
find_library(recast Recast REQUIRED) # The peer of our navigation.
target_link_libraries(tilewright_bench PRIVATE ZLIB::ZLIB ${recast})
if(TILEWRIGHT_STUDIO)
  target_sources(tilewright_bench PRIVATE bench/studio.cpp)
  target_compile_definitions(tilewright_bench PRIVATE TILEWRIGHT_STUDIO=1)
  target_link_libraries(tilewright_bench PRIVATE PkgConfig::httplib)
endif()

add_subdirectory(fuzz)
