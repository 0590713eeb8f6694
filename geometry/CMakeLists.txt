tilewright_add_layer(geometry)
target_link_libraries(tilewright_geometry
  PUBLIC tilewright::runtime Eigen3::Eigen
  PRIVATE TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader embree meshoptimizer::meshoptimizer pugixml::pugixml
          ZLIB::ZLIB PkgConfig::zstd PkgConfig::nettle)
