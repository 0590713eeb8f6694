#pragma once
#include "geometry/csg/shell.hpp"
#include "geometry/level/dresser.hpp"

/// From an assembly's volumes to their boundary, one bin at a time. A bin that holds only boxes is traced on
/// their grid, and any other by planes. Each throws `Error` if the volumes span so many bins as to pass the
/// limit.
namespace tilewright {

/// What is drawn, Sheets included. With `divide_lit`, bins that too many lights reach have several chunks.
csg::Shell drawn_shell(const AssemblyContents& contents, const csg::Bins& bins, const Dresser& dresser,
                       bool divide_lit);

/// What collides, merged whatever it wears, props included. It takes `drawn` where that will serve.
csg::Shell collision_shell(const AssemblyContents& contents, csg::Shell drawn);

}  // namespace tilewright
