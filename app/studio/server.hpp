#pragma once
#include "app/session.hpp"

namespace tilewright::app {

/// Runs until the user stops it.
void serve_studio(Session& session);

}  // namespace tilewright::app
