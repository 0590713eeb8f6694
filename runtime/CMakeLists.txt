tilewright_add_layer(runtime)
tilewright_use_highway(tilewright_runtime)
target_compile_definitions(tilewright_runtime PRIVATE HWY_COMPILE_ALL_ATTAINABLE)
target_link_libraries(tilewright_runtime
  PUBLIC tilewright::compiler nlohmann_json::nlohmann_json
  PRIVATE OpenMP::OpenMP_CXX PNG::PNG JPEG::JPEG PkgConfig::isal PkgConfig::nettle PkgConfig::webp)

# Each of these includes itself once for every Highway target, holds the code of a library of one header, or has its own flags.
file(GLOB alone kernels/*.cpp filters/box.cpp filters/distance.cpp filters/gaussian.cpp bc7/encode.cpp maps/filter.cpp atlas/pack.cpp codec/blocks.cpp)
set_source_files_properties(${alone} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# At -O2 GCC leaves loops over four channels or corners rolled, which keeps their vectors in memory.
file(GLOB kernels kernels/*.cpp filters/*.cpp bc7/encode.cpp maps/filter.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-O3>)
