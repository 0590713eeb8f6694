# The settings of everything that this project compiles.
function(tilewright_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Fused multiply-adds would make results differ between processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TILEWRIGHT_WERROR}>:-Werror>)
  # A project that fetches this one often names no build type, and unoptimised kernels are far too slow.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  # GCC otherwise spends a tenth of its time on a large unit in collecting its own garbage.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# Compiles these sources of a target as one file, since reading the headers for each takes longer than the code does.
# So names in their unnamed namespaces must differ.
function(tilewright_compile_together target)
  list(GET ARGN 0 first)
  cmake_path(GET first STEM group)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILEWRIGHT_UNITY} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
endfunction()

# A library of every source file in the current folder, but for those that match a pattern after `name`.
function(tilewright_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  foreach(pattern "/main\\.cpp$" /node_modules/ ${ARGN})
    list(FILTER sources EXCLUDE REGEX "${pattern}")
  endforeach()
  add_library(tilewright_${name} STATIC ${sources})
  add_library(tilewright::${name} ALIAS tilewright_${name})
  set_target_properties(tilewright_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
  target_compile_options(tilewright_${name} PRIVATE -fno-semantic-interposition)
  target_include_directories(tilewright_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  tilewright_configure(tilewright_${name})
  tilewright_compile_together(tilewright_${name} ${sources})
endfunction()

# Adds these folders to a layer that has left them out. They do little work at run time, so they are optimised lightly,
# which compiles much sooner.
function(tilewright_add_light_folders name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(target tilewright_${name}_light)
  add_library(${target} OBJECT ${sources})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  tilewright_configure(${target})
  target_compile_options(${target} PRIVATE -O1 -fno-semantic-interposition)
  tilewright_compile_together(${target} ${sources})
  target_sources(tilewright_${name} PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# Builds for the targets of runtime/simd.hpp and no others.
function(tilewright_use_highway target)
  target_include_directories(${target} SYSTEM PRIVATE ${HWY_INCLUDE_DIR})
  # Every 64-bit ARM has NEON, but not all have AES. Highway tells the two apart from version 1.0.4.
  file(STRINGS ${HWY_INCLUDE_DIR}/hwy/detect_targets.h plain_neon REGEX "define HWY_NEON_WITHOUT_AES")
  set(neon NEON)
  if(plain_neon)
    set(neon NEON_WITHOUT_AES)
  endif()
  target_compile_definitions(${target} PRIVATE
    "HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_${neon}|HWY_SSE4|HWY_AVX2|HWY_AVX3))"
    TILEWRIGHT_CHOOSE_NEON=HWY_CHOOSE_${neon} HWY_BROKEN_EMU128=1 HWY_DISABLE_PCLMUL_AES HWY_IS_DEBUG_BUILD=0)
endfunction()
