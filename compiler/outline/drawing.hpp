#pragma once
#include "compiler/document/block.hpp"
#include "compiler/outline/pen.hpp"
#include "compiler/project/project.hpp"

namespace tilewright::outline {

/// The lines of a Path or a Text, in the image's 0..1 and within `tolerance` of its curves. None after an
/// error. Those that are to be made into regions, which a stroke in a field is not, must not cross too often.
std::vector<Polyline> lines_of(const Block& shape, double tolerance, bool makes_regions,
                               const SourceReader& reader, Report& report);

/// Half the width of its line, unless it is filled.
std::optional<double> stroke_radius(const Block& shape);

}  // namespace tilewright::outline
