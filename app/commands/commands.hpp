#pragma once
#include "app/session.hpp"

/// Each command leaves its problems in the session, or throws `Error`.
namespace tilewright::app {

void init(Session& session);
void build(Session& session);
void generate(Session& session);
void atlas(Session& session);
void render(Session& session);
void validate(Session& session);
void inspect(Session& session);
void preview(Session& session);
void format(Session& session);

}  // namespace tilewright::app
