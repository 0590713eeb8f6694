#pragma once
#include "app/studio/answer.hpp"
#include "geometry/blueprint.hpp"

namespace tilewright::app::studio {

/// How a level plays: a `Survey` of page/protocol.ts. Requires: it has been surveyed.
Json add_survey(Blueprint& blueprint, Answer& answer);

}  // namespace tilewright::app::studio
