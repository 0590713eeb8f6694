#pragma once
#include "geometry/csg/shell.hpp"
#include "geometry/level/dresser.hpp"
#include "geometry/level/light_budget.hpp"

/// From an assembly's volumes to their boundary, one bin at a time. A bin that holds only boxes is traced on
/// their grid, and any other by planes. Each throws `Error` if the volumes span so many bins, or make so many
/// faces, as to pass a limit.
namespace tilewright {

/// Until it is rounded, a face among solids that are not all boxes takes the memory of several.
inline double most_triangles(bool has_bodies) { return has_bodies ? kMaxTriangles / 2 : kMaxTriangles; }

/// Throws `Error` if they are more than that.
void check_triangles(double count, bool has_bodies);

/// What is drawn, Sheets included.
csg::Shell drawn_shell(const AssemblyContents& contents, const csg::Bins& bins, const Chunks& chunks,
                       const Dresser& dresser);

/// What collides, merged whatever it wears, props included.
csg::Shell collision_shell(const AssemblyContents& contents, const csg::Bins& bins);

/// The bin that gets a Sheet's faces.
std::size_t bin_of(const AssemblyContents::Sheet& sheet, const csg::Bins& bins);

}  // namespace tilewright
