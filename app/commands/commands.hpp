#pragma once
#include "app/session.hpp"

/// Each command leaves its problems in the session, or throws `Error`.
namespace tilewright::app {

void init(Session& session);
void build(Session& session);
void atlas(Session& session);
void render(Session& session);
void validate(Session& session);
void inspect(Session& session);
void preview(Session& session);
void format(Session& session);
/// These two run until their client leaves or the user stops them.
void serve_language(Session& session);
void serve_studio(Session& session);

}  // namespace tilewright::app
