#pragma once
#include "app/studio/answer.hpp"

/// What the plan view draws of a Map. page/protocol.ts has the types.
namespace tilewright::app::studio {

/// A `Legend`: what there is to paint with. The Map may have errors.
Json describe_legend(const Asset& map);

/// A `Plan`: the cells of each storey, with its lights, its Rooms and its Places that have an `at`.
Json describe_plan(const MapLevel& level);

}  // namespace tilewright::app::studio
