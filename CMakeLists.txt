cmake_minimum_required(VERSION 3.25)
project(tilewright VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Compiles text recipes into seamless PBR textures and watertight meshes")

option(TILEWRIGHT_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(TILEWRIGHT_INSTALL "Add the install rules and the Debian package" ${PROJECT_IS_TOP_LEVEL})
option(TILEWRIGHT_STUDIO "Build `tilewright studio`, which needs npm and cpp-httplib" ${PROJECT_IS_TOP_LEVEL})
option(TILEWRIGHT_UNITY "Compile sources in groups, which is far quicker from scratch" ON)
option(TILEWRIGHT_FUZZ "Link the fuzz targets with Clang's libFuzzer" OFF)
option(TILEWRIGHT_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(tilewright_need REQUIRED)
include(cmake/dependencies.cmake)
find_package(CLI11 REQUIRED)
# Only the headers of these are used; runtime/simd.hpp says why for Highway.
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_dxt.h REQUIRED)

include(cmake/targets.cmake)
include(cmake/add_assets.cmake)

# Each layer depends only on those before it.
add_subdirectory(grammar)
add_subdirectory(compiler)
add_subdirectory(runtime)
add_subdirectory(geometry)
add_subdirectory(pipeline)
add_subdirectory(app)

if(TILEWRIGHT_INSTALL)
  include(cmake/install.cmake)
endif()

if(TILEWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
