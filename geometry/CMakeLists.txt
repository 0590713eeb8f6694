tilewright_add_layer(geometry)
target_compile_definitions(tilewright_geometry PRIVATE EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(tilewright_geometry
  PUBLIC tilewright::runtime Eigen3::Eigen
  PRIVATE TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader embree meshoptimizer::meshoptimizer pugixml::pugixml
          ZLIB::ZLIB PkgConfig::zstd PkgConfig::nettle)
