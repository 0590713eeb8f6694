#pragma once
#include "app/studio/answer.hpp"

/// What the plan view draws of a Map. page/protocol.ts has the types.
namespace tilewright::app::studio {

/// A `Legend`: what there is to paint with. The Map may have errors.
Json describe_legend(const Asset& map);

/// A `Plan`: the cells of each storey, with its lights, its Rooms and its Places that have an `at`.
Json describe_plan(const MapLevel& level);

/// A `Survey`: how it plays. Requires: it has been surveyed.
Json add_survey(Blueprint& blueprint, Answer& answer);

}  // namespace tilewright::app::studio
