#pragma once
#include "app/studio/subject.hpp"

namespace tilewright::app::studio {

/// How a Map best takes in an asset: a `Placing` of page/protocol.ts. Throws `Error` for one that it cannot.
Json describe_placing(Subject& subject);

}  // namespace tilewright::app::studio
