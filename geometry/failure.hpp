#pragma once
#include "grammar/diagnostic.hpp"

namespace tilewright {

/// An error with a place in some text, which ends the reading of a map or of one of its files.
struct Failure : Error {
  Failure(Code code, Span span, const std::string& message)
      : Error(message), diagnostic(diagnostic_at(code, span, message)) {}
  Diagnostic diagnostic;
};

}  // namespace tilewright
