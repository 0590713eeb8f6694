tilewright_add_layer(geometry)
# The CSG needs none of the large libraries, so it makes a small unit of its own.
file(GLOB_RECURSE csg CONFIGURE_DEPENDS csg/*.cpp)
tilewright_compile_together(tilewright_geometry ${csg})
# So do the modules that read and walk a level, which lets the units compile side by side.
file(GLOB_RECURSE levels CONFIGURE_DEPENDS dungeon/*.cpp map/*.cpp nav/*.cpp tiled/*.cpp)
tilewright_compile_together(tilewright_geometry ${levels})
# And those that trace rays.
file(GLOB_RECURSE light CONFIGURE_DEPENDS charts/*.cpp light/*.cpp rays/*.cpp preview/*.cpp)
tilewright_compile_together(tilewright_geometry ${light})
target_compile_definitions(tilewright_geometry PRIVATE EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(tilewright_geometry
  PUBLIC tilewright::runtime Eigen3::Eigen
  PRIVATE TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader embree meshoptimizer::meshoptimizer pugixml::pugixml
          ZLIB::ZLIB PkgConfig::stb PkgConfig::zstd PkgConfig::nettle)
