# The settings of everything that this project compiles.
function(tilewright_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Fused multiply-adds would make results differ between processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TILEWRIGHT_WERROR}>:-Werror>)
  # A project that fetches this one often names no build type, and unoptimised kernels are far too slow.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# A library of every source file in the current folder, but for those that match a pattern after `name`.
function(tilewright_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  foreach(pattern "/main\\.cpp$" /node_modules/ ${ARGN})
    list(FILTER sources EXCLUDE REGEX ${pattern})
  endforeach()
  add_library(tilewright_${name} STATIC ${sources})
  add_library(tilewright::${name} ALIAS tilewright_${name})
  set_target_properties(tilewright_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
  target_compile_options(tilewright_${name} PRIVATE -fno-semantic-interposition)
  target_include_directories(tilewright_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  tilewright_configure(tilewright_${name})
endfunction()

# Builds for the targets of runtime/simd.hpp and no others.
function(tilewright_use_highway target)
  target_include_directories(${target} SYSTEM PRIVATE ${HWY_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_EMU128|HWY_NEON|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)"
    HWY_BROKEN_EMU128=1 HWY_DISABLE_PCLMUL_AES HWY_IS_DEBUG_BUILD=0)
endfunction()
