#pragma once
#include "app/session.hpp"

namespace tilewright::app {

/// Runs on standard input and output until its client leaves.
void serve_language(Session& session);

}  // namespace tilewright::app
